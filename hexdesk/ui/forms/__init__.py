"""Forms built from records' annotations."""

from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.form import RecordForm

__all__ = ["FormDialog", "RecordForm"]
