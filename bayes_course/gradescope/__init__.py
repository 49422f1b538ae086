"""What runs on Gradescope. `authoring.gradescope_zip` packs it, with the two scripts here."""
