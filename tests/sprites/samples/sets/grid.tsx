<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="grid" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="grid.png" trans="ff00ff" width="40" height="20"/>
 <tile id="1" type="ledge">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="0" y="5" width="2" height="3"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="100"/>
   <frame tileid="5" duration="300"/>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
</tileset>
