"""This package describes overlays, plots and equations as plain data, which depends on no toolkit."""
