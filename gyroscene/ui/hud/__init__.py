"""What is drawn over the stage."""
