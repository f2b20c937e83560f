"""Provides the toolkit that every panel is built from: the ImGui bridge, text, widgets, charts and layout."""
