<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="warcry" tilewidth="408" tileheight="264" tilecount="9" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="pit-dredger">
  <image width="408" height="264" source="warcry/pit-dredger.png" />
 </tile>
 <tile id="1" type="varanite-syphon">
  <image width="312" height="216" source="warcry/varanite-syphon.png" />
 </tile>
 <tile id="2" type="sluice">
  <image width="264" height="96" source="warcry/sluice.png" />
 </tile>
 <tile id="3" type="short-sluice">
  <image width="168" height="96" source="warcry/short-sluice.png" />
 </tile>
 <tile id="4" type="low-sluice">
  <image width="264" height="96" source="warcry/low-sluice.png" />
 </tile>
 <tile id="5" type="gantry">
  <image width="408" height="168" source="warcry/gantry.png" />
 </tile>
 <tile id="6" type="gatehouse">
  <image width="312" height="48" source="warcry/gatehouse.png" />
 </tile>
 <tile id="7" type="stakes">
  <image width="168" height="53" source="warcry/stakes.png" />
 </tile>
 <tile id="8" type="spoil-heap">
  <image width="130" height="130" source="warcry/spoil-heap.png" />
 </tile>
</tileset>
