<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="1032" columns="24">
 <image source="tiles.png" width="384" height="688" />
 <tile id="96">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="168">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="170">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="174">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="175">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="176">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="177">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="178">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="179">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="180">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="181">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="182">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="183">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="184">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="187">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="188">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="189">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="193">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="194">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="195">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="196">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="197">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="198">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="200">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="202">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="203">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="204">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="205">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="206">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="210">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="211">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="212">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="218">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="219">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="222">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="227">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="228">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="284" duration="180" />
   <frame tileid="285" duration="180" />
   <frame tileid="286" duration="180" />
   <frame tileid="287" duration="180" />
  </animation>
 </tile>
 <tile id="288">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="288" duration="180" />
   <frame tileid="289" duration="180" />
   <frame tileid="290" duration="180" />
   <frame tileid="291" duration="180" />
  </animation>
 </tile>
 <tile id="292">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="292" duration="180" />
   <frame tileid="293" duration="180" />
   <frame tileid="294" duration="180" />
   <frame tileid="295" duration="180" />
  </animation>
 </tile>
 <tile id="296">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="296" duration="180" />
   <frame tileid="297" duration="180" />
   <frame tileid="298" duration="180" />
   <frame tileid="299" duration="180" />
  </animation>
 </tile>
 <tile id="300">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="300" duration="180" />
   <frame tileid="301" duration="180" />
   <frame tileid="302" duration="180" />
   <frame tileid="303" duration="180" />
  </animation>
 </tile>
 <tile id="304">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="304" duration="180" />
   <frame tileid="305" duration="180" />
   <frame tileid="306" duration="180" />
   <frame tileid="307" duration="180" />
  </animation>
 </tile>
 <tile id="308">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="308" duration="180" />
   <frame tileid="309" duration="180" />
   <frame tileid="310" duration="180" />
   <frame tileid="311" duration="180" />
  </animation>
 </tile>
 <tile id="312">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="312" duration="180" />
   <frame tileid="313" duration="180" />
   <frame tileid="314" duration="180" />
   <frame tileid="315" duration="180" />
  </animation>
 </tile>
 <tile id="316">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="316" duration="180" />
   <frame tileid="317" duration="180" />
   <frame tileid="318" duration="180" />
   <frame tileid="319" duration="180" />
  </animation>
 </tile>
 <tile id="320">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="320" duration="180" />
   <frame tileid="321" duration="180" />
   <frame tileid="322" duration="180" />
   <frame tileid="323" duration="180" />
  </animation>
 </tile>
 <tile id="324">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="324" duration="180" />
   <frame tileid="325" duration="180" />
   <frame tileid="326" duration="180" />
   <frame tileid="327" duration="180" />
  </animation>
 </tile>
 <tile id="328">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="328" duration="180" />
   <frame tileid="329" duration="180" />
   <frame tileid="330" duration="180" />
   <frame tileid="331" duration="180" />
  </animation>
 </tile>
 <tile id="332">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="332" duration="180" />
   <frame tileid="333" duration="180" />
   <frame tileid="334" duration="180" />
   <frame tileid="335" duration="180" />
  </animation>
 </tile>
 <tile id="336">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="336" duration="180" />
   <frame tileid="337" duration="180" />
   <frame tileid="338" duration="180" />
   <frame tileid="339" duration="180" />
  </animation>
 </tile>
 <tile id="340">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="340" duration="180" />
   <frame tileid="341" duration="180" />
   <frame tileid="342" duration="180" />
   <frame tileid="343" duration="180" />
  </animation>
 </tile>
 <tile id="344">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="344" duration="180" />
   <frame tileid="345" duration="180" />
   <frame tileid="346" duration="180" />
   <frame tileid="347" duration="180" />
  </animation>
 </tile>
 <tile id="348">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="348" duration="180" />
   <frame tileid="349" duration="180" />
   <frame tileid="350" duration="180" />
   <frame tileid="351" duration="180" />
  </animation>
 </tile>
 <tile id="352">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="352" duration="180" />
   <frame tileid="353" duration="180" />
   <frame tileid="354" duration="180" />
   <frame tileid="355" duration="180" />
  </animation>
 </tile>
 <tile id="356">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="356" duration="180" />
   <frame tileid="357" duration="180" />
   <frame tileid="358" duration="180" />
   <frame tileid="359" duration="180" />
  </animation>
 </tile>
 <tile id="360">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="360" duration="180" />
   <frame tileid="361" duration="180" />
   <frame tileid="362" duration="180" />
   <frame tileid="363" duration="180" />
  </animation>
 </tile>
 <tile id="364">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="364" duration="180" />
   <frame tileid="365" duration="180" />
   <frame tileid="366" duration="180" />
   <frame tileid="367" duration="180" />
  </animation>
 </tile>
 <tile id="368">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="368" duration="180" />
   <frame tileid="369" duration="180" />
   <frame tileid="370" duration="180" />
   <frame tileid="371" duration="180" />
  </animation>
 </tile>
 <tile id="372">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="372" duration="180" />
   <frame tileid="373" duration="180" />
   <frame tileid="374" duration="180" />
   <frame tileid="375" duration="180" />
  </animation>
 </tile>
 <tile id="376">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="376" duration="180" />
   <frame tileid="377" duration="180" />
   <frame tileid="378" duration="180" />
   <frame tileid="379" duration="180" />
  </animation>
 </tile>
 <tile id="380">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="380" duration="180" />
   <frame tileid="381" duration="180" />
   <frame tileid="382" duration="180" />
   <frame tileid="383" duration="180" />
  </animation>
 </tile>
 <tile id="384">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="384" duration="180" />
   <frame tileid="385" duration="180" />
   <frame tileid="386" duration="180" />
   <frame tileid="387" duration="180" />
  </animation>
 </tile>
 <tile id="388">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="388" duration="180" />
   <frame tileid="389" duration="180" />
   <frame tileid="390" duration="180" />
   <frame tileid="391" duration="180" />
  </animation>
 </tile>
 <tile id="392">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="392" duration="180" />
   <frame tileid="393" duration="180" />
   <frame tileid="394" duration="180" />
   <frame tileid="395" duration="180" />
  </animation>
 </tile>
 <tile id="396">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="396" duration="180" />
   <frame tileid="397" duration="180" />
   <frame tileid="398" duration="180" />
   <frame tileid="399" duration="180" />
  </animation>
 </tile>
 <tile id="400">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="400" duration="180" />
   <frame tileid="401" duration="180" />
   <frame tileid="402" duration="180" />
   <frame tileid="403" duration="180" />
  </animation>
 </tile>
 <tile id="404">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="404" duration="180" />
   <frame tileid="405" duration="180" />
   <frame tileid="406" duration="180" />
   <frame tileid="407" duration="180" />
  </animation>
 </tile>
 <tile id="408">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="408" duration="180" />
   <frame tileid="409" duration="180" />
   <frame tileid="410" duration="180" />
   <frame tileid="411" duration="180" />
  </animation>
 </tile>
 <tile id="412">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="412" duration="180" />
   <frame tileid="413" duration="180" />
   <frame tileid="414" duration="180" />
   <frame tileid="415" duration="180" />
  </animation>
 </tile>
 <tile id="416">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="416" duration="180" />
   <frame tileid="417" duration="180" />
   <frame tileid="418" duration="180" />
   <frame tileid="419" duration="180" />
  </animation>
 </tile>
 <tile id="420">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="420" duration="180" />
   <frame tileid="421" duration="180" />
   <frame tileid="422" duration="180" />
   <frame tileid="423" duration="180" />
  </animation>
 </tile>
 <tile id="424">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="424" duration="180" />
   <frame tileid="425" duration="180" />
   <frame tileid="426" duration="180" />
   <frame tileid="427" duration="180" />
  </animation>
 </tile>
 <tile id="428">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="428" duration="180" />
   <frame tileid="429" duration="180" />
   <frame tileid="430" duration="180" />
   <frame tileid="431" duration="180" />
  </animation>
 </tile>
 <tile id="432">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="432" duration="180" />
   <frame tileid="433" duration="180" />
   <frame tileid="434" duration="180" />
   <frame tileid="435" duration="180" />
  </animation>
 </tile>
 <tile id="436">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="436" duration="180" />
   <frame tileid="437" duration="180" />
   <frame tileid="438" duration="180" />
   <frame tileid="439" duration="180" />
  </animation>
 </tile>
 <tile id="440">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="440" duration="180" />
   <frame tileid="441" duration="180" />
   <frame tileid="442" duration="180" />
   <frame tileid="443" duration="180" />
  </animation>
 </tile>
 <tile id="444">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="444" duration="180" />
   <frame tileid="445" duration="180" />
   <frame tileid="446" duration="180" />
   <frame tileid="447" duration="180" />
  </animation>
 </tile>
 <tile id="448">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="448" duration="180" />
   <frame tileid="449" duration="180" />
   <frame tileid="450" duration="180" />
   <frame tileid="451" duration="180" />
  </animation>
 </tile>
 <tile id="452">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="452" duration="180" />
   <frame tileid="453" duration="180" />
   <frame tileid="454" duration="180" />
   <frame tileid="455" duration="180" />
  </animation>
 </tile>
 <tile id="456">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="456" duration="180" />
   <frame tileid="457" duration="180" />
   <frame tileid="458" duration="180" />
   <frame tileid="459" duration="180" />
  </animation>
 </tile>
 <tile id="460">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="460" duration="180" />
   <frame tileid="461" duration="180" />
   <frame tileid="462" duration="180" />
   <frame tileid="463" duration="180" />
  </animation>
 </tile>
 <tile id="464">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="464" duration="180" />
   <frame tileid="465" duration="180" />
   <frame tileid="466" duration="180" />
   <frame tileid="467" duration="180" />
  </animation>
 </tile>
 <tile id="468">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="468" duration="180" />
   <frame tileid="469" duration="180" />
   <frame tileid="470" duration="180" />
   <frame tileid="471" duration="180" />
  </animation>
 </tile>
 <tile id="472">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="472" duration="180" />
   <frame tileid="473" duration="180" />
   <frame tileid="474" duration="180" />
   <frame tileid="475" duration="180" />
  </animation>
 </tile>
 <tile id="476">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="476" duration="180" />
   <frame tileid="477" duration="180" />
   <frame tileid="478" duration="180" />
   <frame tileid="479" duration="180" />
  </animation>
 </tile>
 <tile id="480">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="480" duration="180" />
   <frame tileid="481" duration="180" />
   <frame tileid="482" duration="180" />
   <frame tileid="483" duration="180" />
  </animation>
 </tile>
 <tile id="484">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="484" duration="180" />
   <frame tileid="485" duration="180" />
   <frame tileid="486" duration="180" />
   <frame tileid="487" duration="180" />
  </animation>
 </tile>
 <tile id="488">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="488" duration="180" />
   <frame tileid="489" duration="180" />
   <frame tileid="490" duration="180" />
   <frame tileid="491" duration="180" />
  </animation>
 </tile>
 <tile id="492">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="492" duration="180" />
   <frame tileid="493" duration="180" />
   <frame tileid="494" duration="180" />
   <frame tileid="495" duration="180" />
  </animation>
 </tile>
 <tile id="496">
  <properties>
   <property name="low" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="496" duration="180" />
   <frame tileid="497" duration="180" />
   <frame tileid="498" duration="180" />
   <frame tileid="499" duration="180" />
  </animation>
 </tile>
 <tile id="500">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="501">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="502">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="503">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="504">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="505">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="506">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="507">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="508">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="509">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="510">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="511">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="512">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="513">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="514">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="515">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="516">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="517">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="518">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="519">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="520">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="521">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="522">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="523">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="524">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="525">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="526">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="527">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="541">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="542">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="543">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="544">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="545">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="545" duration="180" />
   <frame tileid="546" duration="180" />
   <frame tileid="547" duration="180" />
   <frame tileid="548" duration="180" />
  </animation>
 </tile>
 <tile id="550">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="551">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="552">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="552" duration="180" />
   <frame tileid="553" duration="180" />
   <frame tileid="554" duration="180" />
   <frame tileid="555" duration="180" />
  </animation>
 </tile>
 <tile id="565">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="566">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="567">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="568">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="569">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="569" duration="180" />
   <frame tileid="570" duration="180" />
   <frame tileid="571" duration="180" />
   <frame tileid="572" duration="180" />
  </animation>
 </tile>
 <tile id="574">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="575">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="576">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="577">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="578">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="579">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="580">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="581">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="582">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="583">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="584">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="585">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="586">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="587">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="588">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="589">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="590">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="591">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="592">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="593">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="593" duration="180" />
   <frame tileid="594" duration="180" />
   <frame tileid="595" duration="180" />
   <frame tileid="596" duration="180" />
  </animation>
 </tile>
 <tile id="598">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="599">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="600">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="601">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="602">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="604">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="605">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="606">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="607">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="608">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="609">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="634">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="635">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="636">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="637">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="638">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="639">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="640">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="641">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="642">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="643">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="644">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="645">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="646">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="648">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="649">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="650">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="651">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="652">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="653">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="654">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="655">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="656">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="657">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="658">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="659">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="660">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="661">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="662">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="663">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="664">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="665">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="666">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="667">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="668">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="669">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="670">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="671">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="672">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="673">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="674">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="675">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="676">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="677">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="678">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="679">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="680">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="681">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="682">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="683">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="684">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="685">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="686">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="687">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="688">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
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
 <tile id="716">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="717">
  <animation>
   <frame tileid="717" duration="180" />
   <frame tileid="718" duration="180" />
   <frame tileid="719" duration="180" />
   <frame tileid="859" duration="180" />
  </animation>
 </tile>
 <tile id="720">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="721">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="722">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="723">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="724">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="725">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="726">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="727">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="728">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="729">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="754">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="755">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="756">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="757">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="758">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="759">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="760">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="761">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="762">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="763">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="764">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="765">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="766">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="767">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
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
 <tile id="773">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="774">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="775">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="776">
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
 </tile>
 <tile id="790">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="791">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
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
 <tile id="797">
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
 <tile id="813">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="814">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="815">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="816">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="817">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="821">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="822">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="823">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="823" duration="180" />
   <frame tileid="850" duration="180" />
   <frame tileid="853" duration="180" />
   <frame tileid="856" duration="180" />
  </animation>
 </tile>
 <tile id="824">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="824" duration="180" />
   <frame tileid="851" duration="180" />
   <frame tileid="854" duration="180" />
   <frame tileid="857" duration="180" />
  </animation>
 </tile>
 <tile id="825">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="825" duration="180" />
   <frame tileid="852" duration="180" />
   <frame tileid="855" duration="180" />
   <frame tileid="858" duration="180" />
  </animation>
 </tile>
 <tile id="826">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="827">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="828">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="829">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="830">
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
  <animation>
   <frame tileid="847" duration="180" />
   <frame tileid="874" duration="180" />
   <frame tileid="877" duration="180" />
   <frame tileid="880" duration="180" />
  </animation>
 </tile>
 <tile id="848">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="848" duration="180" />
   <frame tileid="875" duration="180" />
   <frame tileid="878" duration="180" />
   <frame tileid="881" duration="180" />
  </animation>
 </tile>
 <tile id="849">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="849" duration="180" />
   <frame tileid="876" duration="180" />
   <frame tileid="879" duration="180" />
   <frame tileid="882" duration="180" />
  </animation>
 </tile>
 <tile id="860">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="860" duration="180" />
   <frame tileid="861" duration="180" />
   <frame tileid="862" duration="180" />
   <frame tileid="863" duration="180" />
  </animation>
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
  <animation>
   <frame tileid="871" duration="180" />
   <frame tileid="898" duration="180" />
   <frame tileid="901" duration="180" />
   <frame tileid="904" duration="180" />
  </animation>
 </tile>
 <tile id="872">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="872" duration="180" />
   <frame tileid="899" duration="180" />
   <frame tileid="902" duration="180" />
   <frame tileid="905" duration="180" />
  </animation>
 </tile>
 <tile id="873">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="873" duration="180" />
   <frame tileid="900" duration="180" />
   <frame tileid="903" duration="180" />
   <frame tileid="906" duration="180" />
  </animation>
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
 <tile id="927">
  <animation>
   <frame tileid="927" duration="180" />
   <frame tileid="930" duration="180" />
   <frame tileid="936" duration="180" />
   <frame tileid="939" duration="180" />
  </animation>
 </tile>
 <tile id="928">
  <animation>
   <frame tileid="928" duration="180" />
   <frame tileid="931" duration="180" />
   <frame tileid="937" duration="180" />
   <frame tileid="940" duration="180" />
  </animation>
 </tile>
 <tile id="929">
  <animation>
   <frame tileid="929" duration="180" />
   <frame tileid="932" duration="180" />
   <frame tileid="938" duration="180" />
   <frame tileid="941" duration="180" />
  </animation>
 </tile>
 <tile id="933">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="951">
  <animation>
   <frame tileid="951" duration="180" />
   <frame tileid="954" duration="180" />
   <frame tileid="960" duration="180" />
   <frame tileid="963" duration="180" />
  </animation>
 </tile>
 <tile id="952">
  <animation>
   <frame tileid="952" duration="180" />
   <frame tileid="955" duration="180" />
   <frame tileid="961" duration="180" />
   <frame tileid="964" duration="180" />
  </animation>
 </tile>
 <tile id="953">
  <animation>
   <frame tileid="953" duration="180" />
   <frame tileid="956" duration="180" />
   <frame tileid="962" duration="180" />
   <frame tileid="965" duration="180" />
  </animation>
 </tile>
 <tile id="975">
  <animation>
   <frame tileid="975" duration="180" />
   <frame tileid="978" duration="180" />
   <frame tileid="984" duration="180" />
   <frame tileid="987" duration="180" />
  </animation>
 </tile>
 <tile id="976">
  <animation>
   <frame tileid="976" duration="180" />
   <frame tileid="979" duration="180" />
   <frame tileid="985" duration="180" />
   <frame tileid="988" duration="180" />
  </animation>
 </tile>
 <tile id="977">
  <animation>
   <frame tileid="977" duration="180" />
   <frame tileid="980" duration="180" />
   <frame tileid="986" duration="180" />
   <frame tileid="989" duration="180" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="dirt" type="corner" tile="38">
   <wangcolor name="dirt" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="24" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="27" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="28" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="31" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="32" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="33" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="34" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="35" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="36" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="37" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="42" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="cobbles" type="corner" tile="62">
   <wangcolor name="cobbles" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="48" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="49" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="50" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="51" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="52" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="53" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="55" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="56" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="59" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="60" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="65" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="undergrowth" type="corner" tile="86">
   <wangcolor name="undergrowth" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="72" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="73" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="76" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="77" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="79" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="80" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="81" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="82" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="83" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="84" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="85" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="92" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="93" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="94" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="wall" type="mixed" tile="142">
   <wangcolor name="wall" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="100" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="101" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="102" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="105" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="107" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="108" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="111" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="112" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="115" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="116" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="119" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="120" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="121" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="124" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="125" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="126" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="127" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="129" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="131" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="133" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="134" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="138" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="139" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="140" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="rock" type="mixed" tile="189">
   <wangcolor name="rock" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="144" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="145" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="146" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="147" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="148" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="149" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="150" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="151" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="152" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="153" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="154" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="155" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="156" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="157" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="158" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="159" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="160" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="161" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="162" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="163" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="164" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="165" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="166" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="167" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="168" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="169" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="170" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="171" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="172" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="173" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="174" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="175" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="176" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="177" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="178" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="179" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="180" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="181" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="182" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="183" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="184" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="185" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="186" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="187" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="188" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="189" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="pit" type="mixed" tile="236">
   <wangcolor name="pit" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="191" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="192" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="193" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="194" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="195" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="196" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="197" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="198" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="199" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="200" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="201" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="202" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="203" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="204" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="205" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="206" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="207" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="208" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="209" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="210" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="211" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="212" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="213" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="214" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="215" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="216" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="217" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="218" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="219" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="220" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="221" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="222" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="223" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="224" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="225" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="226" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="227" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="228" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="229" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="230" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="231" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="232" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="233" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="234" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="235" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="236" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="carpet" type="mixed" tile="283">
   <wangcolor name="carpet" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="238" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="239" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="240" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="241" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="242" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="243" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="244" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="245" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="246" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="247" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="248" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="249" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="250" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="251" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="252" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="253" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="254" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="255" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="256" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="257" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="258" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="259" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="260" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="261" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="262" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="263" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="264" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="265" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="266" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="267" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="268" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="269" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="270" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="271" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="272" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="273" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="274" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="275" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="276" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="277" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="278" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="279" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="280" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="281" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="282" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="283" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="water" type="mixed" tile="468">
   <wangcolor name="water" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="288" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="292" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="296" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="300" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="304" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="308" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="312" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="316" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="320" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="324" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="328" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="332" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="336" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="340" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="344" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="348" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="352" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="356" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="360" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="364" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="368" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="372" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="376" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="380" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="384" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="388" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="392" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="396" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="400" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="404" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="408" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="412" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="416" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="420" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="424" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="428" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="432" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="436" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="440" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="444" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="448" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="452" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="456" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="460" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="464" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="468" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="472" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="476" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="480" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="484" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="488" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="492" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="496" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="fence" type="edge" tile="515">
   <wangcolor name="fence" color="#ffcf55" tile="-1" probability="1" />
   <wangtile tileid="501" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="502" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="503" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="504" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="505" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="506" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="507" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="508" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="509" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="510" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="511" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="512" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="513" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="514" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="515" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
