"""The Dear ImGui overlay: sidebar, equations, plots, captions, and the input that drives them."""
