<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="64" tilecount="12" columns="4">
 <tileoffset x="-16" y="0" />
 <image source="trees.png" width="192" height="192" />
</tileset>
