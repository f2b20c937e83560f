"""The 3D picture, drawn with Panda3D."""
