"""How plugins are found and chosen, what each kind does, and the records that cross to them."""
