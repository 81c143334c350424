//! The Moving AI path-finding benchmarks, which are other people's data and so are not kept here.

use std::{env, fs, path::PathBuf};

use crate::support::Desk;

#[test]
#[ignore = "needs MOVING_AI_DIR, a folder of .map and .map.scen files"]
fn measure_gives_every_published_length() {
    let folder = PathBuf::from(env::var_os("MOVING_AI_DIR").expect("MOVING_AI_DIR is set"));
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|ending| ending != "scen") {
            continue;
        }
        let map = fs::read_to_string(path.with_extension("")).unwrap();
        let rows: Vec<String> =
            map.lines().skip(4).map(|row| row.replace(['T', '@'], "#")).collect();
        let desk = Desk::with("map.ron", format!("(map: {rows:?})"));
        for line in
            fs::read_to_string(&path).unwrap().lines().skip(1).filter(|line| !line.is_empty())
        {
            let [.., from_x, from_y, to_x, to_y, length] = line.split('\t').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let json = desk
                .run(&format!("measure map.ron --from {from_x},{from_y} --to {to_x},{to_y} --json"))
                .json();
            assert!(
                (json["path"].as_f64().unwrap() - length.parse::<f64>().unwrap()).abs() < 0.001,
                "{line}: {json}"
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
    println!("{checked} lengths match");
}
