//! Slow work, done outside the frames while a dialog says so.

use bevy_egui::egui::{Context, Modal, Sense, vec2};

use super::{theme, widgets::paint_progress};
use crate::task::Task;

type Poll<T> = Box<dyn FnMut() -> Option<T> + Send + Sync>;

pub struct Background<T>(Option<(String, Poll<T>)>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn start(&mut self, words: String, work: impl FnOnce() -> T + Send + 'static) {
        let mut task = Task::start(work);
        self.watch(words, move || task.poll());
    }

    /// For work that has been started elsewhere.
    pub fn watch(
        &mut self,
        words: String,
        poll: impl FnMut() -> Option<T> + Send + Sync + 'static,
    ) {
        self.0 = Some((words, Box::new(poll)));
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// What the work came to, once.
    pub fn finish(&mut self) -> Option<T> {
        let result = self.0.as_mut()?.1()?;
        self.0 = None;
        Some(result)
    }

    pub fn show(&self, context: &Context) {
        let Some((words, _)) = &self.0 else { return };
        Modal::new("progress".into()).frame(theme::dialog()).show(context, |ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(420.0, 50.0), Sense::hover());
            // Nobody can say how long it will take, so the bar sweeps.
            let sweep = ui.input(|input| input.time * 0.8).fract() as f32 * 1.3;
            paint_progress(&ui.painter_at(rect), rect.center(), words, sweep - 0.3..=sweep);
        });
        context.request_repaint();
    }
}
