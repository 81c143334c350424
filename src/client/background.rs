//! Slow work on files, done on another thread while a dialog says so.

use bevy::tasks::{IoTaskPool, Task, futures::check_ready};
use bevy_egui::egui::{Context, Modal, Sense, vec2};

use super::{theme, widgets::paint_progress};

pub struct Background<T>(Option<(String, Task<T>)>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn start(&mut self, words: String, work: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some((words, IoTaskPool::get().spawn(async { work() })));
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// What the work came to, once.
    pub fn finish(&mut self) -> Option<T> {
        let result = check_ready(&mut self.0.as_mut()?.1)?;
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
