<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexdesk+json">
    <comment>Hexdesk campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="hexdesk"/>
    <glob pattern="*.hexdesk.json" weight="60"/>
  </mime-type>
</mime-info>
