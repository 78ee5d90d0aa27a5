<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.hexdesk.Hexdesk</id>
  <name>Hexdesk</name>
  <summary>Draw hex maps, plan journeys and run them at the table</summary>
  <description>
    <p>
      Hexdesk is an offline hex map editor and campaign manager for tabletop game masters. It knows what the map
      means: roads, rivers, cliffs and terrain decide what a journey costs.
    </p>
    <ul>
      <li>Paint or generate a map, and key its sites</li>
      <li>Plan routes, with their days and their odds</li>
      <li>Play the journey, with a second window that shows the players only what they know</li>
      <li>Export images, posters and gazetteers</li>
    </ul>
  </description>
  <launchable type="desktop-id">hexdesk.desktop</launchable>
  <provides>
    <binary>hexdesk</binary>
    <mediatype>application/x-hexdesk+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
