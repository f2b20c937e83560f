"""The sidebar's sections, the Equations tab and the file dialog."""
