"""The rules. `rounds` and `setting_up` hold the steps; everything else is reached from them."""
