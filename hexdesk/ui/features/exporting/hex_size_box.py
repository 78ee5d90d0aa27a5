"""The box for a hex's size in pixels."""

from PySide6.QtWidgets import QSpinBox

from hexdesk.export.options import HEX_PIXELS


class HexSizeBox(QSpinBox):
    """A spin box in which 0 means an automatic size. The arrows then step from `automatic`."""

    def __init__(self) -> None:
        super().__init__()
        self.automatic = 0
        self.setSpecialValueText("Automatic")
        self.setSingleStep(10)
        self.setSuffix(" pixels")
        self.setMaximum(HEX_PIXELS[1])

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return super().stepEnabled() | QSpinBox.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        self.setValue((self.value() or self.automatic) + steps * self.singleStep())
        self.selectAll()
