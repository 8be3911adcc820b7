<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sheet" tilewidth="32" tileheight="32" spacing="2" margin="2" tilecount="4" columns="2">
 <image source="sheet.png" width="70" height="70"/>
</tileset>
