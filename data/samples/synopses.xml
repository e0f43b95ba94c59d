<?xml version="1.0" encoding="UTF-8"?>
<!-- Three invented series. The synopses and their genres are model-written. -->
<TVAMain xmlns="urn:tva:metadata:2005" xml:lang="en">
<ProgramDescription>
<ProgramInformationTable>
<ProgramInformation programId="crid://example.org/flat-broke/1">
 <BasicDescription>
  <Title>Flat Broke 1</Title>
  <Synopsis>Gaz pretends to be a vet to impress a date, and ends up minding an incontinent llama in the flat.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="1"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/2">
 <BasicDescription>
  <Title>Flat Broke 2</Title>
  <Synopsis>The lads enter the pub quiz with a foolproof plan to cheat. Unfortunately the plan involves Kevin.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="2"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/3">
 <BasicDescription>
  <Title>Flat Broke 3</Title>
  <Synopsis>A mix-up at the dry cleaner's sends Donna to a job interview dressed as a giant prawn.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="3"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/4">
 <BasicDescription>
  <Title>Flat Broke 4</Title>
  <Synopsis>Kevin gives up beer for a bet and takes up knitting, with disastrous results for the cat.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="4"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/5">
 <BasicDescription>
  <Title>Flat Broke 5</Title>
  <Synopsis>When the landlord calls for the rent, the flatmates hide in the wardrobe and stay there all weekend.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="5"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/6">
 <BasicDescription>
  <Title>Flat Broke 6</Title>
  <Synopsis>Gaz's home-made birthday cake explodes, and the party moves to the launderette.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="6"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/7">
 <BasicDescription>
  <Title>Flat Broke 7</Title>
  <Synopsis>Donna accidentally becomes a guru after falling asleep in a yoga class.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="7"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/flat-broke/8">
 <BasicDescription>
  <Title>Flat Broke 8</Title>
  <Synopsis>The boys start a band despite owning only a kazoo and a stolen traffic cone.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.27"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.46"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.53"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.19"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/flat-broke" index="8"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/1">
 <BasicDescription>
  <Title>Wharf Road 1</Title>
  <Synopsis>Linda confronts Ray about the affair, and a bitter row tears the family apart.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="1"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/2">
 <BasicDescription>
  <Title>Wharf Road 2</Title>
  <Synopsis>Grieving Pat cannot face her son's funeral, while Mick's debts catch up with him.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="2"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/3">
 <BasicDescription>
  <Title>Wharf Road 3</Title>
  <Synopsis>Stacey is devastated when social services threaten to take her baby. Ray storms out.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="3"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/4">
 <BasicDescription>
  <Title>Wharf Road 4</Title>
  <Synopsis>A drunken Mick lashes out at his brother, and old wounds are reopened in the pub.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="4"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/5">
 <BasicDescription>
  <Title>Wharf Road 5</Title>
  <Synopsis>Linda gets bad news from the hospital but cannot bring herself to tell the children.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="5"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/6">
 <BasicDescription>
  <Title>Wharf Road 6</Title>
  <Synopsis>Pat feels betrayed when she learns who sold the cafe. Stacey sobs as she packs her bags.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="6"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/7">
 <BasicDescription>
  <Title>Wharf Road 7</Title>
  <Synopsis>Ray begs for a second chance, but a furious Linda demands a divorce.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="7"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/wharf-road/8">
 <BasicDescription>
  <Title>Wharf Road 8</Title>
  <Synopsis>Facing eviction, a desperate Mick steals from his own mother and is racked with guilt.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.20"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.21"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.24"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/wharf-road" index="8"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/1">
 <BasicDescription>
  <Title>The Far Signal 1</Title>
  <Synopsis>The crew board a derelict starship where something is still moving in the dark.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="1"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/2">
 <BasicDescription>
  <Title>The Far Signal 2</Title>
  <Synopsis>On a frozen moon, the colonists are vanishing one by one, and their voices come over the radio.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="2"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/3">
 <BasicDescription>
  <Title>The Far Signal 3</Title>
  <Synopsis>Trapped in a collapsing time loop, Captain Oru has nine minutes to stop the reactor.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="3"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/4">
 <BasicDescription>
  <Title>The Far Signal 4</Title>
  <Synopsis>An ancient machine wakes beneath London and begins to copy the faces of the dead.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="4"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/5">
 <BasicDescription>
  <Title>The Far Signal 5</Title>
  <Synopsis>A swarm of alien drones besieges the station as the oxygen runs out.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="5"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/6">
 <BasicDescription>
  <Title>The Far Signal 6</Title>
  <Synopsis>The travellers land in a silent village whose children all share the same nightmare.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="6"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/7">
 <BasicDescription>
  <Title>The Far Signal 7</Title>
  <Synopsis>A rift in space unleashes a creature that feeds on memories. Can the crew escape in time?</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="7"/>
</ProgramInformation>
<ProgramInformation programId="crid://example.org/far-signal/8">
 <BasicDescription>
  <Title>The Far Signal 8</Title>
  <Synopsis>Robot soldiers invade the Earth, and the only hope lies beyond a black hole.</Synopsis>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.47"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.16"/>
  <Genre href="urn:tva:metadata:cs:AtmosphereCS:2002:8.50"/>
 </BasicDescription>
 <EpisodeOf crid="crid://example.org/far-signal" index="8"/>
</ProgramInformation>
</ProgramInformationTable>
<GroupInformationTable>
<GroupInformation groupId="crid://example.org/flat-broke">
 <BasicDescription><Title>Flat Broke</Title></BasicDescription>
</GroupInformation>
<GroupInformation groupId="crid://example.org/wharf-road">
 <BasicDescription><Title>Wharf Road</Title></BasicDescription>
</GroupInformation>
<GroupInformation groupId="crid://example.org/far-signal">
 <BasicDescription><Title>The Far Signal</Title></BasicDescription>
</GroupInformation>
</GroupInformationTable>
</ProgramDescription>
</TVAMain>
