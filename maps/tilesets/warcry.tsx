<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="warcry" tilewidth="408" tileheight="427" tilecount="24" columns="0" objectalignment="center">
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
 <tile id="9" type="rope-bridge">
  <image width="317" height="96" source="warcry/rope-bridge.png" />
 </tile>
 <tile id="10" type="short-bridge">
  <image width="221" height="96" source="warcry/short-bridge.png" />
 </tile>
 <tile id="11" type="steep-bridge">
  <image width="144" height="96" source="warcry/steep-bridge.png" />
 </tile>
 <tile id="12" type="gnarloak">
  <image width="216" height="379" source="warcry/gnarloak.png" />
 </tile>
 <tile id="13" type="rib-platform">
  <image width="264" height="379" source="warcry/rib-platform.png" />
 </tile>
 <tile id="14" type="ribcage">
  <image width="216" height="120" source="warcry/ribcage.png" />
 </tile>
 <tile id="15" type="ruin">
  <image width="192" height="144" source="warcry/ruin.png" />
 </tile>
 <tile id="16" type="palisade">
  <image width="192" height="43" source="warcry/palisade.png" />
 </tile>
 <tile id="17" type="shattered-post">
  <image width="120" height="120" source="warcry/shattered-post.png" />
 </tile>
 <tile id="18" type="watchtower">
  <image width="168" height="389" source="warcry/watchtower.png" />
 </tile>
 <tile id="19" type="hollow-refuge">
  <image width="389" height="389" source="warcry/hollow-refuge.png" />
 </tile>
 <tile id="20" type="fortified-gnarloak">
  <image width="274" height="427" source="warcry/fortified-gnarloak.png" />
 </tile>
 <tile id="21" type="fortified-platform">
  <image width="322" height="259" source="warcry/fortified-platform.png" />
 </tile>
 <tile id="22" type="realmshaper-engine">
  <image width="274" height="336" source="warcry/realmshaper-engine.png" />
 </tile>
 <tile id="23" type="mawpit">
  <image width="283" height="408" source="warcry/mawpit.png" />
 </tile>
</tileset>
