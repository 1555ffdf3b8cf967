"""Tables, their readers, and the index over them."""
