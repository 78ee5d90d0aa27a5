"""What all painters share: the snapshot, the paint context, styles, shapes and symbols."""
