"""What the audience is told: overlays, plots and equations, as plain data that knows no toolkit."""
