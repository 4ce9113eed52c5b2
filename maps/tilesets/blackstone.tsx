<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blackstone" tilewidth="360" tileheight="318" tilecount="49" columns="0" objectalignment="center">
 <tileoffset x="-24" y="24" />
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="floor">
  <image width="360" height="318" source="blackstone/floor-1.png" />
 </tile>
 <tile id="1" type="floor">
  <image width="360" height="318" source="blackstone/floor-2.png" />
 </tile>
 <tile id="2" type="floor">
  <image width="360" height="318" source="blackstone/floor-3.png" />
 </tile>
 <tile id="3" type="floor">
  <image width="360" height="318" source="blackstone/floor-cracked.png" />
 </tile>
 <tile id="4" type="floor">
  <image width="360" height="318" source="blackstone/floor-vein.png" />
 </tile>
 <tile id="5" type="floor">
  <image width="360" height="318" source="blackstone/vault-1.png" />
 </tile>
 <tile id="6" type="floor">
  <image width="360" height="318" source="blackstone/vault-2.png" />
 </tile>
 <tile id="7" type="floor">
  <image width="360" height="318" source="blackstone/vault-vein.png" />
 </tile>
 <tile id="8" type="floor">
  <image width="360" height="318" source="blackstone/lair-cracked.png" />
 </tile>
 <tile id="9" type="floor">
  <image width="360" height="318" source="blackstone/lair-claws.png" />
 </tile>
 <tile id="10" type="floor">
  <image width="360" height="318" source="blackstone/lair-bones.png" />
 </tile>
 <tile id="11" type="floor">
  <image width="360" height="318" source="blackstone/lair-fungus.png" />
 </tile>
 <tile id="12" type="floor">
  <image width="360" height="318" source="blackstone/nest.png" />
 </tile>
 <tile id="13" type="maglev">
  <image width="360" height="318" source="blackstone/maglev.png" />
 </tile>
 <tile id="14" type="ambush">
  <image width="360" height="318" source="blackstone/ambush.png" />
 </tile>
 <tile id="15" type="escape">
  <image width="360" height="318" source="blackstone/escape.png" />
 </tile>
 <tile id="16" type="obstructed">
  <image width="360" height="318" source="blackstone/crystals-1.png" />
 </tile>
 <tile id="17" type="obstructed">
  <image width="360" height="318" source="blackstone/crystals-2.png" />
 </tile>
 <tile id="18" type="obstructed">
  <image width="360" height="318" source="blackstone/boulders.png" />
 </tile>
 <tile id="19" type="blocked">
  <image width="360" height="318" source="blackstone/rubble.png" />
 </tile>
 <tile id="20" type="tunnel">
  <image width="360" height="318" source="blackstone/tunnel-cracked.png" />
 </tile>
 <tile id="21" type="tunnel">
  <image width="360" height="318" source="blackstone/tunnel-claws.png" />
 </tile>
 <tile id="22" type="wall">
  <properties>
   <property name="sides" value="N" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-n.png" />
 </tile>
 <tile id="23" type="wall">
  <properties>
   <property name="sides" value="N NE" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-n-ne.png" />
 </tile>
 <tile id="24" type="wall">
  <properties>
   <property name="sides" value="NW N NE" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-nw-n-ne.png" />
 </tile>
 <tile id="25" type="wall">
  <properties>
   <property name="sides" value="NW NE" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-nw-ne.png" />
 </tile>
 <tile id="26" type="wall">
  <properties>
   <property name="sides" value="N S" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-n-s.png" />
 </tile>
 <tile id="27" type="wall">
  <properties>
   <property name="sides" value="NW N NE SE" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-nw-n-ne-se.png" />
 </tile>
 <tile id="28" type="wall">
  <properties>
   <property name="sides" value="SW NW N NE SE" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-sw-nw-n-ne-se.png" />
 </tile>
 <tile id="29" type="wall">
  <properties>
   <property name="sides" value="N NE SE S SW NW" />
  </properties>
  <image width="360" height="318" source="blackstone/wall-n-ne-se-s-sw-nw.png" />
 </tile>
 <tile id="30" type="cover">
  <properties>
   <property name="sides" value="N" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-n.png" />
 </tile>
 <tile id="31" type="cover">
  <properties>
   <property name="sides" value="N NE" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-n-ne.png" />
 </tile>
 <tile id="32" type="cover">
  <properties>
   <property name="sides" value="NW N NE" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-nw-n-ne.png" />
 </tile>
 <tile id="33" type="cover">
  <properties>
   <property name="sides" value="NW NE" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-nw-ne.png" />
 </tile>
 <tile id="34" type="cover">
  <properties>
   <property name="sides" value="N S" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-n-s.png" />
 </tile>
 <tile id="35" type="cover">
  <properties>
   <property name="sides" value="NW N NE SE" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-nw-n-ne-se.png" />
 </tile>
 <tile id="36" type="cover">
  <properties>
   <property name="sides" value="SW NW N NE SE" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-sw-nw-n-ne-se.png" />
 </tile>
 <tile id="37" type="cover">
  <properties>
   <property name="sides" value="N NE SE S SW NW" />
  </properties>
  <image width="360" height="318" source="blackstone/cover-n-ne-se-s-sw-nw.png" />
 </tile>
 <tile id="38" type="entrance">
  <properties>
   <property name="name" value="A" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/entrance-a.png" />
 </tile>
 <tile id="39" type="entrance">
  <properties>
   <property name="name" value="B" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/entrance-b.png" />
 </tile>
 <tile id="40" type="tunnel-end">
  <properties>
   <property name="name" value="A" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/tunnel-end-a.png" />
 </tile>
 <tile id="41" type="tunnel-end">
  <properties>
   <property name="name" value="B" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/tunnel-end-b.png" />
 </tile>
 <tile id="42" type="marker">
  <properties>
   <property name="name" value="1" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/marker-1.png" />
 </tile>
 <tile id="43" type="marker">
  <properties>
   <property name="name" value="2" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/marker-2.png" />
 </tile>
 <tile id="44" type="marker">
  <properties>
   <property name="name" value="3" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/marker-3.png" />
 </tile>
 <tile id="45" type="marker">
  <properties>
   <property name="name" value="4" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/marker-4.png" />
 </tile>
 <tile id="46" type="marker">
  <properties>
   <property name="name" value="?" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/marker-face-down.png" />
 </tile>
 <tile id="47" type="portal">
  <properties>
   <property name="door" value="S" />
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/portal.png" />
 </tile>
 <tile id="48" type="eggs">
  <properties>
   <property name="spot" type="bool" value="true" />
  </properties>
  <image width="360" height="318" source="blackstone/eggs.png" />
 </tile>
</tileset>
