<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="20" tileheight="14" tilecount="2" columns="0">
 <tileoffset x="2" y="-1"/>
 <tile id="0" type="crate">
  <properties>
   <property name="loot" value="none"/>
   <property name="weight" type="int" value="5"/>
   <property name="wood" value="oak"/>
  </properties>
  <image width="6" height="14" source="tall.png"/>
 </tile>
 <tile id="3">
  <image width="20" height="8" source="wide.png"/>
 </tile>
</tileset>
