<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="tiles.png" width="32" height="16"/>
 <tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>
 <tile id="1"><objectgroup><object y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>
 <tile id="2" type="one-way"><objectgroup><object width="8" height="2"/></objectgroup></tile>
 <tile id="3" type="flower"><properties>
  <property name="petals" type="int" value="5"/><property name="scent" value="sweet"/>
 </properties></tile>
 <tile id="4" type="water"><animation>
  <frame tileid="5" duration="100"/><frame tileid="6" duration="50"/>
 </animation></tile>
 <tile id="7"><objectgroup>
  <object width="2" height="8"/><object y="4" width="6" height="4"/>
 </objectgroup></tile>
</tileset>
