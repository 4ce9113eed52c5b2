<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="underworlds" tilewidth="318" tileheight="360" tilecount="26" columns="0" objectalignment="center">
 <tileoffset x="-24" y="24" />
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="part">
  <image width="318" height="360" source="underworlds/part-n.png" />
 </tile>
 <tile id="1" type="part">
  <image width="318" height="360" source="underworlds/part-s.png" />
 </tile>
 <tile id="2" type="part">
  <image width="318" height="360" source="underworlds/part-w.png" />
 </tile>
 <tile id="3" type="part">
  <image width="318" height="360" source="underworlds/part-e.png" />
 </tile>
 <tile id="4" type="part">
  <image width="318" height="360" source="underworlds/part-nw.png" />
 </tile>
 <tile id="5" type="part">
  <image width="318" height="360" source="underworlds/part-ne.png" />
 </tile>
 <tile id="6" type="part">
  <image width="318" height="360" source="underworlds/part-sw.png" />
 </tile>
 <tile id="7" type="part">
  <image width="318" height="360" source="underworlds/part-se.png" />
 </tile>
 <tile id="8" type="blocked">
  <image width="318" height="360" source="underworlds/blocked.png" />
 </tile>
 <tile id="9" type="lethal">
  <image width="318" height="360" source="underworlds/lethal.png" />
 </tile>
 <tile id="10" type="floor">
  <image width="318" height="360" source="underworlds/lair-1.png" />
 </tile>
 <tile id="11" type="floor">
  <image width="318" height="360" source="underworlds/lair-2.png" />
 </tile>
 <tile id="12" type="floor">
  <image width="318" height="360" source="underworlds/lair-3.png" />
 </tile>
 <tile id="13" type="start">
  <image width="318" height="360" source="underworlds/lair-start.png" />
 </tile>
 <tile id="14" type="floor">
  <image width="318" height="360" source="underworlds/rock-1.png" />
 </tile>
 <tile id="15" type="floor">
  <image width="318" height="360" source="underworlds/rock-2.png" />
 </tile>
 <tile id="16" type="floor">
  <image width="318" height="360" source="underworlds/rock-3.png" />
 </tile>
 <tile id="17" type="start">
  <image width="318" height="360" source="underworlds/rock-start.png" />
 </tile>
 <tile id="18" type="floor">
  <image width="318" height="360" source="underworlds/shrine-1.png" />
 </tile>
 <tile id="19" type="floor">
  <image width="318" height="360" source="underworlds/shrine-2.png" />
 </tile>
 <tile id="20" type="floor">
  <image width="318" height="360" source="underworlds/shrine-3.png" />
 </tile>
 <tile id="21" type="start">
  <image width="318" height="360" source="underworlds/shrine-start.png" />
 </tile>
 <tile id="22" type="floor">
  <image width="318" height="360" source="underworlds/wyrm-1.png" />
 </tile>
 <tile id="23" type="floor">
  <image width="318" height="360" source="underworlds/wyrm-2.png" />
 </tile>
 <tile id="24" type="floor">
  <image width="318" height="360" source="underworlds/wyrm-3.png" />
 </tile>
 <tile id="25" type="start">
  <image width="318" height="360" source="underworlds/wyrm-start.png" />
 </tile>
</tileset>
