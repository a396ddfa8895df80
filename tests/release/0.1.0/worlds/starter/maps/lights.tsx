<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lights" tilewidth="112" tileheight="112" tilecount="3" columns="3">
 <tileoffset x="-48" y="48" />
 <image source="lights.png" width="336" height="112" />
</tileset>
