//! Finding a display and a graphics adapter. Bevy would panic where there is none.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor};

use crate::{client::host::Graphics, launch::WindowError};

fn refusal(cause: &str) -> WindowError {
    let help = "`mindfield run warehouse` plays a fight with no window, and `check`, `area`, `measure` and `powers` need none";
    WindowError {
        cause: format!("the window cannot open, because {cause}"),
        help: Some(help.into()),
    }
}

/// X11 is preferred where there are both, since files can be dropped on the window only there.
///
/// Keep the result until winit has connected: an X server that loses its last client restarts, and drops the next one.
#[cfg(target_os = "linux")]
pub fn choose_display() -> Result<impl Sized, WindowError> {
    use std::{env, os::unix::net::UnixStream, path::Path};

    let x11 = x11rb::connect(None).ok();
    if x11.is_some() && xkbcommon_dl::x11::xkbcommon_x11_option().is_some() {
        // SAFETY: no other thread has been started yet.
        unsafe {
            env::remove_var("WAYLAND_DISPLAY");
            env::remove_var("WAYLAND_SOCKET");
        }
        return Ok(x11);
    }
    let folder = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    let socket = env::var_os("WAYLAND_DISPLAY").map(|name| Path::new(&folder).join(name));
    if socket.is_some_and(|socket| UnixStream::connect(socket).is_ok()) {
        Ok(None)
    } else if x11.is_some() {
        Err(refusal("the keyboard library libxkbcommon-x11 is not installed"))
    } else {
        Err(refusal("there is no display (it needs X11 or Wayland)"))
    }
}

#[cfg(not(target_os = "linux"))]
pub fn choose_display() -> Result<impl Sized, WindowError> {
    Ok(())
}

pub struct Renderer {
    pub creation: RenderCreation,
    pub graphics: Graphics,
}

/// OpenGL is the last resort. It must be told of the display, which Bevy's own set-up does not do.
pub fn choose_renderer(display: &DisplayHandleWrapper) -> Result<Renderer, WindowError> {
    let settings = WgpuSettings::default();
    let (allowed, flags) = (settings.backends.unwrap_or_default(), settings.instance_flags);
    let backends = allowed - Backends::GL;
    let usual = InstanceDescriptor::new_without_display_handle();
    let instance = Instance::new(InstanceDescriptor { backends, flags, ..usual });
    if let Ok(adapter) = block_on(instance.request_adapter(&default())) {
        return Ok(Renderer {
            creation: WgpuSettings { backends: Some(backends), ..settings }.into(),
            graphics: match adapter.get_info().device_type {
                DeviceType::Cpu => Graphics::Software,
                _ => Graphics::Card,
            },
        });
    }
    let usual = InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()));
    let instance =
        Instance::new(InstanceDescriptor { backends: allowed & Backends::GL, flags, ..usual });
    let adapter = block_on(instance.request_adapter(&default())).map_err(|_| {
        refusal("there is no graphics adapter (on Linux it needs a Vulkan or OpenGL driver)")
    })?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted))
        .map_err(|error| refusal(&format!("OpenGL cannot be started: {error}")))?;
    let creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    Ok(Renderer { creation, graphics: Graphics::OpenGl })
}
