//! Finding out whether a window can open at all, and fitting it to the screen.

use bevy::{
    prelude::*,
    render::settings::WgpuSettings,
    tasks::block_on,
    window::{Monitor, PrimaryWindow},
};

use crate::launch::WindowError;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fill_screen);
}

/// Bevy would panic at each of these. Returns whether there is a graphics card, and not only a software renderer.
pub fn check_machine() -> Result<bool, WindowError> {
    let refuse = |cause: &str| {
        let help = "`mindfield run warehouse` plays a fight with no window, and `check`, `area`, `measure` and `powers` need none";
        Err(WindowError {
            cause: format!("the window cannot open, because {cause}"),
            help: Some(help.into()),
        })
    };
    #[cfg(target_os = "linux")]
    {
        if x11rb::connect(None).is_err() {
            return refuse("there is no display (it needs X11 or XWayland)");
        }
        if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return refuse("the keyboard library libxkbcommon-x11 is not installed");
        }
    }
    let backends = WgpuSettings::default().backends.unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    match block_on(instance.request_adapter(&default())) {
        Ok(adapter) => Ok(adapter.get_info().device_type != wgpu::DeviceType::Cpu),
        Err(_) => refuse(
            "there is no graphics adapter (on Linux it needs a Vulkan driver, such as Mesa's)",
        ),
    }
}

/// Sets the size as well as maximising, since there may be no window manager to do it.
fn fill_screen(
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut done: Local<bool>,
) {
    let smallest = monitors.iter().min_by_key(|monitor| monitor.physical_height);
    if let Some(monitor) = smallest.filter(|_| !*done) {
        *done = true;
        window.resolution.set_physical_resolution(monitor.physical_width, monitor.physical_height);
        window.set_maximized(true);
    }
}
