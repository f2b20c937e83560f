"""Applies the theme's colours and sizes to ImGui and ImPlot."""

from imgui_bundle import imgui, implot

from .painter import SMALL, Painter

_ROLES = {
    "text": "text check_mark slider_grab slider_grab_active input_text_cursor",
    "quiet": "text_disabled scrollbar_grab_hovered scrollbar_grab_active",
    "panel": "window_bg popup_bg tab title_bg title_bg_active",
    "control": "frame_bg button header separator table_border_light",
    "hover": "frame_bg_hovered button_hovered header_hovered tab_hovered scrollbar_grab border frame_bg_active",
    "accent": "button_active header_active tab_selected text_selected_bg checkbox_selected_bg",
}
_LENGTHS = {
    "window_rounding": 10, "frame_rounding": 6, "grab_rounding": 5, "popup_rounding": 8, "tab_rounding": 6,
    "scrollbar_size": 14, "scrollbar_rounding": 7, "grab_min_size": 16, "indent_spacing": 0, "tab_bar_border_size": 2,
}  # fmt: skip
_PAIRS = {"window_padding": (20, 16), "frame_padding": (10, 5), "item_spacing": (8, 6), "item_inner_spacing": (8, 4)}


def apply_theme(painter: Painter) -> None:
    style = imgui.get_style()
    for role, names in _ROLES.items():
        for name in names.split():
            style.set_color_(imgui.Col_[name], painter.rgba(role))
    style.set_color_(imgui.Col_.scrollbar_bg, painter.rgba("panel", 0))
    style.set_color_(imgui.Col_.modal_window_dim_bg, painter.rgba("stage", 0.6))
    for name, size in _LENGTHS.items():
        setattr(style, name, round(size * painter.unit))
    for name, (x, y) in _PAIRS.items():
        setattr(style, name, imgui.ImVec2(painter.px(x), painter.px(y)))
    style.font_size_base = painter.px(SMALL)
    style.window_border_size = 0
    style.window_min_size = imgui.ImVec2(1, 1)

    plots = implot.get_style()
    plots.set_color_(implot.Col_.plot_bg, painter.rgba("stage", 0))
    plots.plot_border_size = 0
    plots.plot_padding = plots.plot_min_size = imgui.ImVec2(0, 0)
