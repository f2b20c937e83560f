"""Makes a small copy of what a display shows, for another display that shares no textures with the first."""

from panda3d import core

from .display import Display
from .nodes import fullscreen_pass

SIZE = (800, 450)


class Mirror:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._whole = core.Texture("whole")
        self._whole.minfilter = self._whole.magfilter = core.SamplerState.FT_linear
        self._whole.wrap_u = self._whole.wrap_v = core.SamplerState.WM_clamp
        self._buffer, self._small = display.texture_buffer(SIZE, order=99)
        self._buffer.set_active(False)
        fullscreen_pass(self._buffer, display.shaders["shrink"])[1].set_shader_input("picture", self._whole)
        self.texture = core.Texture("mirror")
        self.texture.setup_2d_texture(*SIZE, core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
        self.texture.make_ram_image()

    def aim(self) -> None:
        """Prepare to copy the picture. Call this before the display draws."""
        self._display.copy_next_frame(self._whole)

    def take(self) -> None:
        """Take the copy once the display has drawn. The picture is shrunk first, so that little leaves the GPU."""
        self._display.draw_only(self._buffer)
        self._display.read_back(self._small)
        self.texture.set_ram_image(self._small.get_ram_image())

    def close(self) -> None:
        self._display.discard(self._buffer)
