//! The DM's changes to the rock and to events: water, lairs, bends, cave-ins, hazards, and the secrets that he reveals.

use super::Logged;
use crate::claim::Claim;
use crate::claim::index::{Claims, part_of};
use crate::common::context::ShiftContext;
use crate::common::dice::{ClaimDice, DiceState};
use crate::common::ids::{ClaimId, FaceId};
use crate::common::journal::News;
use crate::common::order::{Refusal, refuse};
use crate::common::places::Spot;
use crate::common::roll_log::RollLog;
use crate::common::running::run;
use crate::common::seeded::stable_hash;
use crate::further_veins::searching::roll_a_vein;
use crate::hazard_play::course::{begin, conclude};
use crate::incidents::definition::Next;
use crate::incidents::hidden::{HiddenHazards, MOST_POCKETS, Pocket, Presets};
use crate::incidents::incident::IncidentReader;
use crate::incidents::kind::HazardKind;
use crate::roof::cave_in::{CaveIn, roll_a_fall_at};
use crate::schedule::the_aftermath_of_falls;
use crate::secrets::{Revealed, Secret, SecretReader, Topic};
use crate::workings::anchors::{Anchor, BuriedVeins, Position};
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::Bays;
use crate::workings::vein::{Bend, Face, VeinAhead};
use bevy_ecs::prelude::*;
use shiftboss_rules::find::{Chosen, Product};
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::{capitalised, figure};

pub(super) fn bring_down_the_roof(world: &mut World, claim: ClaimId, spot: Spot) -> Logged {
    let place = run(world, loosen_the_roof, (claim, spot))?;
    the_aftermath_of_falls().run(world);
    Ok(format!("Called a cave-in {place}."))
}

/// Returns the place in words.
fn loosen_the_roof(
    In((id, spot)): In<(ClaimId, Spot)>,
    mut context: ShiftContext,
    claims: Claims<&Workings>,
    networks: Networks,
    bays: Query<&Bays>,
    mut falls: MessageWriter<CaveIn>,
) -> Logged {
    let workings = claims.get(id);
    workings.must_have_passage(spot.passage)?;
    let dug = networks.of(workings).dug(spot.passage);
    if dug == Feet::ZERO || !(Feet::ZERO..=dug).contains(&spot.at) {
        return refuse(format!("There is no roof there: {} is {dug} long.", networks.of(workings).name(spot.passage)));
    }
    let bays = bays.get(workings.passage(spot.passage)).expect(LISTED);
    falls.write(CaveIn(roll_a_fall_at(spot, &networks.of(workings), bays, &mut context.dice(id))));
    Ok(networks.of(workings).place_in_words(spot))
}

pub(super) fn put_in_the_rock(
    In((id, pocket)): In<(ClaimId, Pocket)>,
    mut claims: Claims<(&Claim, &Workings, &mut HiddenHazards)>,
    networks: Networks,
) -> Logged {
    let (claim, workings, mut hidden) = claims.get_mut(id);
    claim.must_have_a_tunnel()?;
    pocket.presets.face.map_or(Ok(()), |face| workings.must_have_face(face))?;
    let network = networks.of(workings);
    let (anchor, def) = (must_lie_ahead(pocket.anchor, workings, &network)?, pocket.kind.def());
    match () {
        _ if !def.in_the_rock => refuse("Only water, a gate or a place to explore can lie in the rock."),
        _ if hidden.pockets.len() >= MOST_POCKETS => refuse("The rock can hide at most 200 things."),
        _ if hidden.pockets.iter().any(|other| (other.kind, other.anchor) == (pocket.kind, anchor)) => {
            refuse("That is there already.")
        }
        _ => {
            hidden.pockets.push(Pocket {
                presets: Presets { passage: None, anchor: None, ..pocket.presets },
                ..Pocket::new(pocket.kind, anchor)
            });
            Ok(format!("{}: placed {}.", def.title, anchor.in_words(&network)))
        }
    }
}

/// Returns the anchor with its position, if it can have one.
pub(super) fn must_lie_ahead(anchor: Anchor, workings: &Workings, network: &impl Network) -> Result<Anchor, Refusal> {
    let Some(Spot { passage, at }) = anchor.along else {
        return if anchor.position.is_some_and(Position::is_possible) {
            Ok(anchor)
        } else {
            refuse("That is too far away.")
        };
    };
    workings.must_have_passage(passage)?;
    let passage = network.passage(passage);
    let name = passage.face.map_or(capitalised(&passage.name), |face| format!("Face {face}"));
    match () {
        _ if at <= passage.dug => refuse(format!("{name} is already {} in. Put it further on.", passage.dug)),
        _ if at > Feet::whole(limits::WORKINGS_FT.into()) => refuse("The limit is 500,000 ft."),
        _ => Ok(Anchor::along(Spot { passage: passage.id, at }).fixed(network)),
    }
}

/// Whatever is not chosen of it is rolled.
pub(super) fn bury_a_vein(
    In((id, anchor, product)): In<(ClaimId, Anchor, Option<Product>)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &mut BuriedVeins)>,
    networks: Networks,
) -> Logged {
    let (claim, workings, mut buried) = claims.get_mut(id);
    claim.must_be_diggable()?;
    let (network, doubles) = (networks.of(workings), context.options().double_zero_is_doubles);
    let anchor = must_lie_ahead(anchor, workings, &network)?;
    if claim.further_deposits.len() + buried.0.len() >= limits::VEINS {
        return refuse("A mine can have at most 50 veins besides its find.");
    }
    if buried.0.iter().any(|other| other.anchor == anchor) {
        return refuse("A vein is there already.");
    }
    // Spare dice, since the open ones would show the players that something has been rolled. The DM is still asked for his own.
    let (seed, rules) = (context.dice(id).state.seed ^ stable_hash(&format!("{anchor:?}")), context.rules());
    let chosen = Chosen { product, ..Chosen::default() };
    let mut spare = DiceState::new(seed, Default::default());
    let game_dice = context.dice(id).state;
    (spare.by_hand, spare.overrides) = (game_dice.by_hand.clone(), game_dice.overrides.clone());
    let (shift, log) = (context.now(), &mut RollLog::default());
    let vein = roll_a_vein(
        claim.site,
        &chosen,
        None,
        anchor,
        doubles,
        &mut ClaimDice { state: &mut spare, log, rules, claim: ClaimId::SPARE, shift },
    );
    let game_dice = context.dice(id).state;
    game_dice.overrides.retain(|(roll, _)| roll.claim != ClaimId::SPARE);
    game_dice.question = game_dice.question.take().or(spare.question);
    let logged = format!("A vein of {}: placed {}.", vein.deposit.describe(rules), anchor.in_words(&network));
    buried.0.push(vein);
    Ok(logged)
}

pub(super) fn take_out_a_vein(
    In((id, anchor)): In<(ClaimId, Anchor)>,
    mut claims: Claims<(&Workings, &mut BuriedVeins)>,
    networks: Networks,
) -> Logged {
    let (workings, mut buried) = claims.get_mut(id);
    let Some(nth) = buried.0.iter().position(|vein| vein.anchor == anchor) else {
        return refuse("There is no such thing in the rock.");
    };
    buried.0.remove(nth);
    Ok(format!("A vein: taken out from {}.", anchor.in_words(&networks.of(workings))))
}

pub(super) fn take_out_of_the_rock(
    In((id, nth)): In<(ClaimId, usize)>,
    mut commands: Commands,
    mut claims: Claims<(&Workings, &mut HiddenHazards, &mut Revealed)>,
    networks: Networks,
    incidents: IncidentReader,
) -> Logged {
    let (workings, mut hidden, mut revealed) = claims.get_mut(id);
    if nth >= hidden.pockets.len() {
        return refuse("There is no such thing in the rock.");
    }
    let Pocket { kind, anchor, incident, .. } = hidden.pockets.remove(nth);
    if let Some((sign, _)) = incidents.at(id).find(|(_, sign)| Some(sign.id) == incident) {
        commands.queue(move |world: &mut World| conclude(world, sign, Next::Gone));
    }
    revealed.0.retain(|secret| secret.topic != Topic::Pocket(kind, anchor));
    Ok(format!("{}: taken out from {}.", kind.def().title, anchor.in_words(&networks.of(workings))))
}

pub(super) fn bend_the_vein(
    In((id, face, bend)): In<(ClaimId, FaceId, Option<Bend>)>,
    claims: Claims<(&Claim, &Workings)>,
    mut faces: Query<(&Face, &mut VeinAhead)>,
    networks: Networks,
) -> Logged {
    let (claim, workings) = claims.get(id);
    claim.must_have_a_tunnel()?;
    workings.must_have_face(face)?;
    if !bend.is_none_or(Bend::is_possible) {
        return refuse("A bend turns at most 90°, and slopes at most 80°.");
    }
    let (Face { lead, .. }, mut ahead) = faces.get_mut(workings.face(face)).expect(LISTED);
    ahead.next_bend = bend;
    let how = bend.map_or("left to the dice".into(), |Bend { turn_deg, slope_deg }| {
        format!("set to a turn of {}° and a slope of {}°", figure(turn_deg, 0), figure(slope_deg, 0))
    });
    Ok(format!("The bend at {} along {}: {how}.", lead.end(), networks.of(workings).drift(face).name))
}

pub(super) fn call_for(world: &mut World, id: ClaimId, kind: HazardKind, presets: Presets) -> Logged {
    let (claim, def) = (part_of::<Claim>(world, id), kind.def());
    if def.needs_a_tunnel { claim.must_have_a_tunnel() } else { claim.must_be_open() }?;
    presets.face.map_or(Ok(()), |face| part_of::<Workings>(world, id).must_have_face(face))?;
    presets.passage.map_or(Ok(()), |passage| part_of::<Workings>(world, id).must_have_passage(passage))?;
    match begin(world, id, kind, Presets { scripted: true, anchor: None, ..presets }) {
        Some(_) => Ok(format!("{}: called for.", def.title)),
        None => Ok(format!("{}: called for, and as things stand it came to nothing.", def.title)),
    }
}

pub(super) fn find_the_secret(In((id, topic)): In<(ClaimId, Topic)>, secrets: SecretReader) -> Result<Secret, Refusal> {
    secrets
        .of(id)
        .listed
        .into_iter()
        .find(|secret| secret.topic == topic)
        .map_or_else(|| refuse("There is no such secret."), Ok)
}

/// Returns the line for the DM's log.
pub(super) fn reveal(
    In((id, secret)): In<(ClaimId, Secret)>,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Revealed, &mut BuriedVeins)>,
) -> String {
    let ((mut revealed, mut buried), logged) = (claims.get_mut(id), format!("Revealed: {}", secret.words));
    context.tell(id, News::Sign, secret.words.clone());
    if let Some(vein) = buried.0.iter_mut().find(|vein| secret.topic == Topic::BuriedVein(vein.anchor)) {
        let shown_at = secret.points.first().map(|&floor| Position { floor, heading_deg: 0.0 });
        (vein.is_known, vein.anchor.position) = (true, vein.anchor.position.or(shown_at));
        return logged;
    }
    revealed.0.retain(|earlier| earlier.topic != secret.topic);
    revealed.0.push(secret);
    logged
}
