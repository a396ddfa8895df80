<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="1224" columns="24">
 <image source="tiles.png" width="384" height="816" />
 <tile id="232">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="241">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="249">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="250">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="253">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="269">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="423">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="424">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="425">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="427">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="428">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="431">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="432">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="434">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="437">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="438">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="439">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="440">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="441">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="442">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="446">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="447">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="448">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="452">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="456">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="457">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="458">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="459">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="460">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="461">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="462">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="463">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="464">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="465">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="466">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="467">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="468">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="469">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="470">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="471">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="472">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="473">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="473" duration="180" />
   <frame tileid="474" duration="180" />
   <frame tileid="475" duration="180" />
   <frame tileid="476" duration="180" />
  </animation>
 </tile>
 <tile id="477">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="477" duration="180" />
   <frame tileid="478" duration="180" />
   <frame tileid="479" duration="180" />
   <frame tileid="480" duration="180" />
  </animation>
 </tile>
 <tile id="481">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="481" duration="180" />
   <frame tileid="482" duration="180" />
   <frame tileid="483" duration="180" />
   <frame tileid="484" duration="180" />
  </animation>
 </tile>
 <tile id="485">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="485" duration="180" />
   <frame tileid="486" duration="180" />
   <frame tileid="487" duration="180" />
   <frame tileid="488" duration="180" />
  </animation>
 </tile>
 <tile id="489">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="489" duration="180" />
   <frame tileid="490" duration="180" />
   <frame tileid="491" duration="180" />
   <frame tileid="492" duration="180" />
  </animation>
 </tile>
 <tile id="493">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="493" duration="180" />
   <frame tileid="494" duration="180" />
   <frame tileid="495" duration="180" />
   <frame tileid="496" duration="180" />
  </animation>
 </tile>
 <tile id="497">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="497" duration="180" />
   <frame tileid="498" duration="180" />
   <frame tileid="499" duration="180" />
   <frame tileid="500" duration="180" />
  </animation>
 </tile>
 <tile id="501">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="501" duration="180" />
   <frame tileid="502" duration="180" />
   <frame tileid="503" duration="180" />
   <frame tileid="504" duration="180" />
  </animation>
 </tile>
 <tile id="505">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="505" duration="180" />
   <frame tileid="506" duration="180" />
   <frame tileid="507" duration="180" />
   <frame tileid="508" duration="180" />
  </animation>
 </tile>
 <tile id="509">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="509" duration="180" />
   <frame tileid="510" duration="180" />
   <frame tileid="511" duration="180" />
   <frame tileid="512" duration="180" />
  </animation>
 </tile>
 <tile id="513">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="513" duration="180" />
   <frame tileid="514" duration="180" />
   <frame tileid="515" duration="180" />
   <frame tileid="516" duration="180" />
  </animation>
 </tile>
 <tile id="517">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="517" duration="180" />
   <frame tileid="518" duration="180" />
   <frame tileid="519" duration="180" />
   <frame tileid="520" duration="180" />
  </animation>
 </tile>
 <tile id="521">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="521" duration="180" />
   <frame tileid="522" duration="180" />
   <frame tileid="523" duration="180" />
   <frame tileid="524" duration="180" />
  </animation>
 </tile>
 <tile id="525">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="525" duration="180" />
   <frame tileid="526" duration="180" />
   <frame tileid="527" duration="180" />
   <frame tileid="528" duration="180" />
  </animation>
 </tile>
 <tile id="529">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="529" duration="180" />
   <frame tileid="530" duration="180" />
   <frame tileid="531" duration="180" />
   <frame tileid="532" duration="180" />
  </animation>
 </tile>
 <tile id="533">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="533" duration="180" />
   <frame tileid="534" duration="180" />
   <frame tileid="535" duration="180" />
   <frame tileid="536" duration="180" />
  </animation>
 </tile>
 <tile id="537">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="537" duration="180" />
   <frame tileid="538" duration="180" />
   <frame tileid="539" duration="180" />
   <frame tileid="540" duration="180" />
  </animation>
 </tile>
 <tile id="541">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="541" duration="180" />
   <frame tileid="542" duration="180" />
   <frame tileid="543" duration="180" />
   <frame tileid="544" duration="180" />
  </animation>
 </tile>
 <tile id="545">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="545" duration="180" />
   <frame tileid="546" duration="180" />
   <frame tileid="547" duration="180" />
   <frame tileid="548" duration="180" />
  </animation>
 </tile>
 <tile id="549">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="549" duration="180" />
   <frame tileid="550" duration="180" />
   <frame tileid="551" duration="180" />
   <frame tileid="552" duration="180" />
  </animation>
 </tile>
 <tile id="553">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="553" duration="180" />
   <frame tileid="554" duration="180" />
   <frame tileid="555" duration="180" />
   <frame tileid="556" duration="180" />
  </animation>
 </tile>
 <tile id="557">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="557" duration="180" />
   <frame tileid="558" duration="180" />
   <frame tileid="559" duration="180" />
   <frame tileid="560" duration="180" />
  </animation>
 </tile>
 <tile id="561">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="561" duration="180" />
   <frame tileid="562" duration="180" />
   <frame tileid="563" duration="180" />
   <frame tileid="564" duration="180" />
  </animation>
 </tile>
 <tile id="565">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="565" duration="180" />
   <frame tileid="566" duration="180" />
   <frame tileid="567" duration="180" />
   <frame tileid="568" duration="180" />
  </animation>
 </tile>
 <tile id="569">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="569" duration="180" />
   <frame tileid="570" duration="180" />
   <frame tileid="571" duration="180" />
   <frame tileid="572" duration="180" />
  </animation>
 </tile>
 <tile id="573">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="573" duration="180" />
   <frame tileid="574" duration="180" />
   <frame tileid="575" duration="180" />
   <frame tileid="576" duration="180" />
  </animation>
 </tile>
 <tile id="577">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="577" duration="180" />
   <frame tileid="578" duration="180" />
   <frame tileid="579" duration="180" />
   <frame tileid="580" duration="180" />
  </animation>
 </tile>
 <tile id="581">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="581" duration="180" />
   <frame tileid="582" duration="180" />
   <frame tileid="583" duration="180" />
   <frame tileid="584" duration="180" />
  </animation>
 </tile>
 <tile id="585">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="585" duration="180" />
   <frame tileid="586" duration="180" />
   <frame tileid="587" duration="180" />
   <frame tileid="588" duration="180" />
  </animation>
 </tile>
 <tile id="589">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="589" duration="180" />
   <frame tileid="590" duration="180" />
   <frame tileid="591" duration="180" />
   <frame tileid="592" duration="180" />
  </animation>
 </tile>
 <tile id="593">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="593" duration="180" />
   <frame tileid="594" duration="180" />
   <frame tileid="595" duration="180" />
   <frame tileid="596" duration="180" />
  </animation>
 </tile>
 <tile id="597">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="597" duration="180" />
   <frame tileid="598" duration="180" />
   <frame tileid="599" duration="180" />
   <frame tileid="600" duration="180" />
  </animation>
 </tile>
 <tile id="601">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="601" duration="180" />
   <frame tileid="602" duration="180" />
   <frame tileid="603" duration="180" />
   <frame tileid="604" duration="180" />
  </animation>
 </tile>
 <tile id="605">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="605" duration="180" />
   <frame tileid="606" duration="180" />
   <frame tileid="607" duration="180" />
   <frame tileid="608" duration="180" />
  </animation>
 </tile>
 <tile id="609">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="609" duration="180" />
   <frame tileid="610" duration="180" />
   <frame tileid="611" duration="180" />
   <frame tileid="612" duration="180" />
  </animation>
 </tile>
 <tile id="613">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="613" duration="180" />
   <frame tileid="614" duration="180" />
   <frame tileid="615" duration="180" />
   <frame tileid="616" duration="180" />
  </animation>
 </tile>
 <tile id="617">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="617" duration="180" />
   <frame tileid="618" duration="180" />
   <frame tileid="619" duration="180" />
   <frame tileid="620" duration="180" />
  </animation>
 </tile>
 <tile id="621">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="621" duration="180" />
   <frame tileid="622" duration="180" />
   <frame tileid="623" duration="180" />
   <frame tileid="624" duration="180" />
  </animation>
 </tile>
 <tile id="625">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="625" duration="180" />
   <frame tileid="626" duration="180" />
   <frame tileid="627" duration="180" />
   <frame tileid="628" duration="180" />
  </animation>
 </tile>
 <tile id="629">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="629" duration="180" />
   <frame tileid="630" duration="180" />
   <frame tileid="631" duration="180" />
   <frame tileid="632" duration="180" />
  </animation>
 </tile>
 <tile id="633">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="633" duration="180" />
   <frame tileid="634" duration="180" />
   <frame tileid="635" duration="180" />
   <frame tileid="636" duration="180" />
  </animation>
 </tile>
 <tile id="637">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="637" duration="180" />
   <frame tileid="638" duration="180" />
   <frame tileid="639" duration="180" />
   <frame tileid="640" duration="180" />
  </animation>
 </tile>
 <tile id="641">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="641" duration="180" />
   <frame tileid="642" duration="180" />
   <frame tileid="643" duration="180" />
   <frame tileid="644" duration="180" />
  </animation>
 </tile>
 <tile id="645">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="645" duration="180" />
   <frame tileid="646" duration="180" />
   <frame tileid="647" duration="180" />
   <frame tileid="648" duration="180" />
  </animation>
 </tile>
 <tile id="649">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="649" duration="180" />
   <frame tileid="650" duration="180" />
   <frame tileid="651" duration="180" />
   <frame tileid="652" duration="180" />
  </animation>
 </tile>
 <tile id="653">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="653" duration="180" />
   <frame tileid="654" duration="180" />
   <frame tileid="655" duration="180" />
   <frame tileid="656" duration="180" />
  </animation>
 </tile>
 <tile id="657">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="657" duration="180" />
   <frame tileid="658" duration="180" />
   <frame tileid="659" duration="180" />
   <frame tileid="660" duration="180" />
  </animation>
 </tile>
 <tile id="661">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="661" duration="180" />
   <frame tileid="662" duration="180" />
   <frame tileid="663" duration="180" />
   <frame tileid="664" duration="180" />
  </animation>
 </tile>
 <tile id="665">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="665" duration="180" />
   <frame tileid="666" duration="180" />
   <frame tileid="667" duration="180" />
   <frame tileid="668" duration="180" />
  </animation>
 </tile>
 <tile id="669">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="669" duration="180" />
   <frame tileid="670" duration="180" />
   <frame tileid="671" duration="180" />
   <frame tileid="672" duration="180" />
  </animation>
 </tile>
 <tile id="673">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="673" duration="180" />
   <frame tileid="674" duration="180" />
   <frame tileid="675" duration="180" />
   <frame tileid="676" duration="180" />
  </animation>
 </tile>
 <tile id="677">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="677" duration="180" />
   <frame tileid="678" duration="180" />
   <frame tileid="679" duration="180" />
   <frame tileid="680" duration="180" />
  </animation>
 </tile>
 <tile id="681">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="681" duration="180" />
   <frame tileid="682" duration="180" />
   <frame tileid="683" duration="180" />
   <frame tileid="684" duration="180" />
  </animation>
 </tile>
 <tile id="685">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="685" duration="180" />
   <frame tileid="686" duration="180" />
   <frame tileid="687" duration="180" />
   <frame tileid="688" duration="180" />
  </animation>
 </tile>
 <tile id="689">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="690">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="691">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="692">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="693">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="694">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="695">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="696">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="697">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="698">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="699">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="700">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="701">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="702">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="703">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="704">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="705">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="706">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="707">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="708">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="709">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="710">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="711">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="712">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="713">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="714">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="715">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="738">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="739">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="741">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="741" duration="180" />
   <frame tileid="742" duration="180" />
   <frame tileid="743" duration="180" />
   <frame tileid="748" duration="180" />
  </animation>
 </tile>
 <tile id="744">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="745">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="746">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="747">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="750">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="750" duration="180" />
   <frame tileid="751" duration="180" />
   <frame tileid="752" duration="180" />
   <frame tileid="753" duration="180" />
  </animation>
 </tile>
 <tile id="765">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="765" duration="180" />
   <frame tileid="766" duration="180" />
   <frame tileid="767" duration="180" />
   <frame tileid="772" duration="180" />
  </animation>
 </tile>
 <tile id="768">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="769">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="770">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="771">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="777">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="778">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="779">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="780">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="781">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="782">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="783">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="784">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="785">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="786">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="787">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="788">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="789">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="789" duration="180" />
   <frame tileid="790" duration="180" />
   <frame tileid="791" duration="180" />
   <frame tileid="796" duration="180" />
  </animation>
 </tile>
 <tile id="792">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="793">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="794">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="795">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="798">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="799">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="800">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="801">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="802">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="803">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="804">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="805">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="806">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="807">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="808">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="809">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="810">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="811">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="812">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="831">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="832">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="833">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="834">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="835">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="836">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="837">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="838">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="839">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="840">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="841">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="842">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="843">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="844">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="845">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="846">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="847">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="848">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="849">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="850">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="851">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="852">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="853">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="854">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="855">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="856">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="857">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="858">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="859">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="860">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="861">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="862">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="863">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="864">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="865">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="866">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="867">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="868">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="869">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="870">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="871">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="872">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="873">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="874">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="875">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="876">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="877">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="878">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="886">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="887">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="888">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="889">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="890">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="891">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="892">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="893">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="894">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="895">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="896">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="897">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="898">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="899">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="900">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="901">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="902">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="903">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="904">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="905">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="906">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="907">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="908">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="909">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="910">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="911">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="912">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="913">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="914">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="915">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="916">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="917">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="918">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="919">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="920">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="921">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="922">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="923">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="924">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="925">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="926">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="927">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="928">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="929">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="930">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="931">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="932">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="933">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="934">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="935">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="950">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="951">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="952">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="953">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="954">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="955">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="956">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="957">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="960">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="961">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="962">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="963">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="964">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="965">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="966">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="967">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="968">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="972">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="973">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="975">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="976">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="977">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="978">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="979">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="980">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="981">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="982">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="983">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="984">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="985">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="986">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="987">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="988">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="989">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="990">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="991">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="992">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="996">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="997">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="998">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="999">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1000">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1001">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1002">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1003">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1004">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1008">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1009">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1010">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1011">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1012">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1013">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1014">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1015">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1016">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1020">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1021">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1022">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1023">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1024">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1025">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1026">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1027">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1028">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1029">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1030">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1031">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1032">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1033">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1034">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1035">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1036">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1037">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1038">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1039">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1039" duration="180" />
   <frame tileid="1042" duration="180" />
   <frame tileid="1056" duration="180" />
   <frame tileid="1059" duration="180" />
  </animation>
 </tile>
 <tile id="1040">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1040" duration="180" />
   <frame tileid="1043" duration="180" />
   <frame tileid="1057" duration="180" />
   <frame tileid="1060" duration="180" />
  </animation>
 </tile>
 <tile id="1041">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1041" duration="180" />
   <frame tileid="1044" duration="180" />
   <frame tileid="1058" duration="180" />
   <frame tileid="1061" duration="180" />
  </animation>
 </tile>
 <tile id="1045">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1046">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1047">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1051">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1052">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1053">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1054">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1055">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1062">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1063">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1063" duration="180" />
   <frame tileid="1066" duration="180" />
   <frame tileid="1080" duration="180" />
   <frame tileid="1083" duration="180" />
  </animation>
 </tile>
 <tile id="1064">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1064" duration="180" />
   <frame tileid="1067" duration="180" />
   <frame tileid="1081" duration="180" />
   <frame tileid="1084" duration="180" />
  </animation>
 </tile>
 <tile id="1065">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1065" duration="180" />
   <frame tileid="1068" duration="180" />
   <frame tileid="1082" duration="180" />
   <frame tileid="1085" duration="180" />
  </animation>
 </tile>
 <tile id="1069">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1070">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1071">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1075">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1076">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1077">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1078">
  <animation>
   <frame tileid="1078" duration="180" />
   <frame tileid="1079" duration="180" />
   <frame tileid="1086" duration="180" />
   <frame tileid="1093" duration="180" />
  </animation>
 </tile>
 <tile id="1087">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1087" duration="180" />
   <frame tileid="1090" duration="180" />
   <frame tileid="1104" duration="180" />
   <frame tileid="1107" duration="180" />
  </animation>
 </tile>
 <tile id="1088">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1088" duration="180" />
   <frame tileid="1091" duration="180" />
   <frame tileid="1105" duration="180" />
   <frame tileid="1108" duration="180" />
  </animation>
 </tile>
 <tile id="1089">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1089" duration="180" />
   <frame tileid="1092" duration="180" />
   <frame tileid="1106" duration="180" />
   <frame tileid="1109" duration="180" />
  </animation>
 </tile>
 <tile id="1094">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="1094" duration="180" />
   <frame tileid="1095" duration="180" />
   <frame tileid="1096" duration="180" />
   <frame tileid="1097" duration="180" />
  </animation>
 </tile>
 <tile id="1113">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1114">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1125">
  <animation>
   <frame tileid="1125" duration="180" />
   <frame tileid="1128" duration="180" />
   <frame tileid="1131" duration="180" />
   <frame tileid="1134" duration="180" />
  </animation>
 </tile>
 <tile id="1126">
  <animation>
   <frame tileid="1126" duration="180" />
   <frame tileid="1129" duration="180" />
   <frame tileid="1132" duration="180" />
   <frame tileid="1135" duration="180" />
  </animation>
 </tile>
 <tile id="1127">
  <animation>
   <frame tileid="1127" duration="180" />
   <frame tileid="1130" duration="180" />
   <frame tileid="1133" duration="180" />
   <frame tileid="1136" duration="180" />
  </animation>
 </tile>
 <tile id="1138">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1149">
  <animation>
   <frame tileid="1149" duration="180" />
   <frame tileid="1152" duration="180" />
   <frame tileid="1155" duration="180" />
   <frame tileid="1158" duration="180" />
  </animation>
 </tile>
 <tile id="1150">
  <animation>
   <frame tileid="1150" duration="180" />
   <frame tileid="1153" duration="180" />
   <frame tileid="1156" duration="180" />
   <frame tileid="1159" duration="180" />
  </animation>
 </tile>
 <tile id="1151">
  <animation>
   <frame tileid="1151" duration="180" />
   <frame tileid="1154" duration="180" />
   <frame tileid="1157" duration="180" />
   <frame tileid="1160" duration="180" />
  </animation>
 </tile>
 <tile id="1173">
  <animation>
   <frame tileid="1173" duration="180" />
   <frame tileid="1176" duration="180" />
   <frame tileid="1179" duration="180" />
   <frame tileid="1182" duration="180" />
  </animation>
 </tile>
 <tile id="1174">
  <animation>
   <frame tileid="1174" duration="180" />
   <frame tileid="1177" duration="180" />
   <frame tileid="1180" duration="180" />
   <frame tileid="1183" duration="180" />
  </animation>
 </tile>
 <tile id="1175">
  <animation>
   <frame tileid="1175" duration="180" />
   <frame tileid="1178" duration="180" />
   <frame tileid="1181" duration="180" />
   <frame tileid="1184" duration="180" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="dirt" type="corner" tile="66">
   <wangcolor name="dirt" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="24" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="26" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="27" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="28" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="29" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="30" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="31" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="32" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="33" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="34" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="35" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="36" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="39" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="40" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="41" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="42" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="45" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="46" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="47" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="48" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="51" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="52" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="53" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="54" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="55" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="56" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="57" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="58" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="59" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="60" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="61" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="62" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="63" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="64" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="74" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="75" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="cobbles" type="corner" tile="118">
   <wangcolor name="cobbles" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="76" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="77" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="78" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="79" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="80" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="81" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="82" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="83" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="84" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="85" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="86" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="87" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="88" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="89" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="90" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="91" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="92" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="93" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="94" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="97" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="98" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="99" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="100" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="101" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="102" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="103" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="105" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="106" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="107" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="108" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="109" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="110" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="111" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="112" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="113" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="114" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="115" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="116" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="117" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="118" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="120" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="122" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="123" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="124" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="125" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="clover" type="corner" tile="170">
   <wangcolor name="clover" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="128" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="129" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="130" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="131" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="132" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="133" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="134" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="135" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="136" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="137" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="138" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="139" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="140" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="141" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="142" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="143" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="144" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="145" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="146" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="147" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="148" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="149" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="150" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="151" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="152" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="153" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="154" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="155" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="156" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="157" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="158" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="159" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="160" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="161" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="162" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="163" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="164" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="165" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="166" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="167" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="168" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="169" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="170" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="171" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="172" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="173" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="178" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="179" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="undergrowth" type="corner" tile="222">
   <wangcolor name="undergrowth" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="180" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="181" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="182" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="183" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="184" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="185" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="186" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="187" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="188" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="189" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="190" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="191" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="192" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="193" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="194" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="195" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="196" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="197" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="198" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="199" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="200" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="201" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="202" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="203" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="204" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="205" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="206" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="207" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="208" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="209" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="210" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="211" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="212" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="213" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="214" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="215" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="216" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="217" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="218" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="219" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="220" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="221" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="222" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="223" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="224" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="225" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="226" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="227" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="228" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="229" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="230" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="231" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="thicket" type="mixed" tile="278">
   <wangcolor name="thicket" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="233" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="234" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="235" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="236" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="237" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="238" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="239" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="240" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="241" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="242" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="243" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="244" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="245" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="246" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="247" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="248" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="249" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="250" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="251" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="252" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="253" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="254" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="255" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="256" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="257" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="258" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="259" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="260" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="261" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="262" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="263" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="264" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="265" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="266" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="267" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="268" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="269" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="270" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="271" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="272" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="273" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="274" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="275" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="276" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="277" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="278" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="rock" type="mixed" tile="325">
   <wangcolor name="rock" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="280" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="281" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="282" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="283" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="284" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="285" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="286" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="287" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="288" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="289" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="290" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="291" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="292" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="293" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="294" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="295" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="296" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="297" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="298" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="299" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="300" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="301" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="302" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="303" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="304" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="305" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="306" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="307" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="308" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="309" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="310" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="311" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="312" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="313" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="314" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="315" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="316" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="317" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="318" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="319" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="320" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="321" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="322" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="323" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="324" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="325" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="pit" type="mixed" tile="372">
   <wangcolor name="pit" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="327" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="328" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="329" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="330" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="331" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="332" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="333" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="334" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="335" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="336" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="337" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="338" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="339" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="340" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="341" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="342" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="343" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="344" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="345" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="346" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="347" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="348" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="349" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="350" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="351" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="352" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="353" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="354" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="355" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="356" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="357" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="358" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="359" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="360" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="361" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="362" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="363" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="364" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="365" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="366" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="367" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="368" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="369" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="370" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="371" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="372" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="carpet" type="mixed" tile="419">
   <wangcolor name="carpet" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="374" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="375" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="376" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="377" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="378" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="379" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="380" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="381" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="382" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="383" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="384" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="385" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="386" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="387" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="388" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="389" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="390" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="391" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="392" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="393" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="394" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="395" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="396" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="397" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="398" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="399" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="400" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="401" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="402" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="403" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="404" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="405" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="406" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="407" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="408" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="409" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="410" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="411" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="412" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="413" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="414" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="415" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="416" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="417" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="418" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="419" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="wall" type="mixed" tile="472">
   <wangcolor name="wall" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="421" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="422" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="423" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="424" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="425" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="426" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="427" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="428" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="429" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="430" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="431" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="432" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="433" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="434" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="435" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="436" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="437" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="438" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="439" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="440" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="441" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="442" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="443" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="444" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="445" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="446" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="447" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="448" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="449" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="450" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="451" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="452" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="453" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="454" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="455" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="456" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="457" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="458" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="459" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="460" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="461" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="462" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="463" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="464" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="465" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="466" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="467" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="468" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="469" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="470" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="471" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="472" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="water" type="mixed" tile="657">
   <wangcolor name="water" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="477" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="481" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="485" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="489" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="493" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="497" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="501" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="505" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="509" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="513" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="517" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="521" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="525" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="529" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="533" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="537" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="541" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="545" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="549" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="553" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="557" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="561" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="565" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="569" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="573" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="577" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="581" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="585" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="589" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="593" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="597" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="601" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="605" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="609" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="613" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="617" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="621" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="625" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="629" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="633" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="637" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="641" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="645" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="649" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="653" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="657" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="661" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="665" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="669" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="673" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="677" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="681" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="685" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="fence" type="edge" tile="704">
   <wangcolor name="fence" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="690" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="691" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="692" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="693" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="694" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="695" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="696" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="697" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="698" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="699" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="700" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="701" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="702" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="703" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="704" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
