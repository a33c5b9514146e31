"""How good the trained model is, and its predictions for new rows."""
