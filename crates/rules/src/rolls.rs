//! Every roll the game makes: its name, its dice, its table and its mark.

use super::Rules;
use super::calendar::SHIFTS_PER_WEEK;
use super::dice::{D100, Dice, Formula};
use super::exploring::D6;
use super::table::RollTable;
use crate::named;
use crate::named::Named;
use crate::roll_note::RollNote;
use crate::table::Mark;

named! {
    /// A roll's name in the log and in a sheet's `[dice]`.
    RollName {
        Product = "product",
        Mithril = "mithril",
        Gem = "gem",
        Quality = "quality",
        Pure = "pure",
        Placer = "placer",
        Life = "life",
        Depth = "depth",
        Direction = "direction",
        VeinPath = "vein_path",
        Curve = "curve",
        Shallow = "shallow",
        Steep = "steep",
        GemCount = "gem_count",
        GemValue = "gem_value",
        Exceptional = "exceptional",
        ExceptionalKind = "exceptional_kind",
        ExceptionalValue = "exceptional_value",
        CaveInShift = "cave_in_shift",
        CaveIn = "cave_in",
        CaveInPlace = "cave_in_place",
        Chain = "chain",
        CaveInDamage = "cave_in_damage",
        CaveInSave = "cave_in_save",
        Quake = "quake",
        Rain = "rain",
        Prospect = "prospect",
        Weather = "weather",
        Gorge = "gorge",
        Identify = "identify",
        Finish = "finish",
        Haggle = "haggle",
        Temptation = "temptation",
        Loyalty = "loyalty",
        Theft = "theft",
        Notice = "notice",
        WaterTable = "water_table",
        FloodHead = "flood_head",
        Escape = "escape",
        Hazard = "hazard",
        Omen = "omen",
        Number = "number",
        Outcome = "outcome",
        Door = "door",
        Attack = "attack",
        Damage = "damage",
        Morale = "morale",
        Town = "town",
        ForceDoor = "force_door",
        HeavyDoor = "heavy_door",
        SecretDoor = "secret_door",
        Fall = "fall",
        Wandering = "wandering",
        Surprise = "surprise",
        Flee = "flee",
        Listen = "listen",
        FindTrap = "find_trap",
        Mapping = "mapping",
        Unseen = "unseen",
        TrapDamage = "trap_damage",
        TrapSave = "trap_save",
        Rope = "rope",
        Spell = "spell",
        TurnUndead = "turn_undead",
    }
}

impl RollName {
    /// Whether the players never see this roll.
    pub fn is_secret(self) -> bool {
        let of_the_rock = matches!(self, Self::Life | Self::VeinPath | Self::Curve | Self::Shallow | Self::Steep);
        let of_thieves = matches!(self, Self::Temptation | Self::Loyalty | Self::Theft | Self::Notice);
        let of_the_dark =
            matches!(self, Self::SecretDoor | Self::Listen | Self::FindTrap | Self::Mapping | Self::Unseen);
        of_the_rock
            || of_the_dark
            || of_thieves
            || matches!(self, Self::CaveInShift | Self::WaterTable | Self::Hazard | Self::Omen | Self::Town)
    }

    /// The default description of what this roll decides.
    pub fn usual_stake(self) -> &'static str {
        match self {
            Self::Gem => "Which stone the vein holds.",
            Self::Quality => "How rich the ore is: the higher, the richer.",
            Self::Pure => "On 10 the metal needs no smelting.",
            Self::Life => "How much work the mine holds. On doubles it is rolled again, for more.",
            Self::Exceptional => "On the very highest, an exceptional stone turns up.",
            Self::ExceptionalKind => "Which of the mine's stones it is, in alphabetical order.",
            Self::CaveInShift => "Which of this week's shifts ends with the cave-in check.",
            Self::Theft => "How much of his day's output the thief takes.",
            Self::WaterTable => "How deep the water table lies: the higher, the deeper.",
            Self::Number => "How many they are: the higher, the more.",
            Self::Damage => "The damage of a blow that has hit.",
            _ => "It picks one of the things that could happen, or where.",
        }
    }

    /// The table or rule that the roll is made on.
    pub fn table(self) -> &'static str {
        match self {
            Self::Product => "Table 30: product",
            Self::Mithril => "Table 31: mithril",
            Self::Gem => "Table 32: gemstone",
            Self::Quality => "Table 33: quality",
            Self::Pure => "Table 33: pure vein",
            Self::Placer => "Placer's share",
            Self::Life => "Life of the mine",
            Self::Depth => "Depth of the vein",
            Self::Direction => "Table 28: direction",
            Self::VeinPath => "Table 29: the vein's path",
            Self::Curve => "Table 29: curve",
            Self::Shallow => "Table 29: shallow slope",
            Self::Steep => "Table 29: steep slope",
            Self::GemCount => "Table 34: number",
            Self::GemValue => "Table 34: value",
            Self::Exceptional => "Exceptional stone",
            Self::ExceptionalKind => "Exceptional stone: kind",
            Self::ExceptionalValue => "Exceptional stone: value",
            Self::CaveInShift => "Shift of the cave-in check",
            Self::CaveIn => "Cave-in check",
            Self::CaveInPlace => "Place of the fall",
            Self::Chain => "Spread of the fall",
            Self::CaveInDamage => "Falling rock",
            Self::CaveInSave => "Save against falling rock",
            Self::Quake => "Earthquake",
            Self::Rain => "Heavy rain or flood",
            Self::Prospect => "Prospecting",
            Self::Weather => "Next week's weather",
            Self::Gorge => "The vein across a gorge",
            Self::Identify => "Knowing a rough stone",
            Self::Finish => "A cutter's day",
            Self::Haggle => "Haggling",
            Self::Temptation => "A chance to steal",
            Self::Loyalty => "Loyalty",
            Self::Theft => "Theft",
            Self::Notice => "The foreman's eye",
            Self::WaterTable => "The water table",
            Self::FloodHead => "Height of the water",
            Self::Escape => "Escape from a flood",
            Self::Hazard => "Hazard check",
            Self::Omen => "What, and where",
            Self::Number => "Size of a band",
            Self::Outcome => "How it turns out",
            Self::Door => "The door",
            Self::Attack => "To hit",
            Self::Damage => "Damage",
            Self::Morale => "Morale",
            Self::Town => "A campaign's town and rivals",
            Self::ForceDoor => "Forcing a door",
            Self::HeavyDoor => "A very heavy door",
            Self::SecretDoor => "Finding a secret door",
            Self::Fall => "A fall",
            Self::Wandering => "Wandering check",
            Self::Surprise => "Surprise",
            Self::Flee => "Getting away",
            Self::Listen => "Listening",
            Self::FindTrap => "Finding a trap",
            Self::Mapping => "The mappers' measure",
            Self::Unseen => "Out of the party's sight",
            Self::TrapDamage => "A trap's damage",
            Self::TrapSave => "Save against a trap",
            Self::Rope => "The rope",
            Self::Spell => "A spell's strength",
            Self::TurnUndead => "Turning undead",
        }
    }
}

impl Rules {
    /// For a roll whose dice vary by door, trap or spell: one die that can show any of their totals.
    pub fn widest_dice(&self, name: RollName) -> Option<Dice> {
        let highest = |formulas: &[Formula]| formulas.iter().map(|it| *it.dice.totals().end()).max();
        let sides = match name {
            RollName::SecretDoor => Some(10),
            RollName::Fall => Some(6 * self.falls.most_dice.max(1)),
            RollName::TrapDamage => highest(&[self.harm.injures, self.harm.kills, self.harm.drowns]),
            RollName::Spell => {
                highest(&[self.spells.cure, self.spells.bolt, self.boons.potion_heals, self.turning.turned])
            }
            _ => None,
        };
        sides.map(|sides| Dice::one(sides.try_into().unwrap_or(u16::MAX)))
    }

    /// A roll's dice, unless they depend on what is rolled for, and its mark.
    pub fn roll(&self, name: RollName) -> (Option<Dice>, Mark) {
        let (dice, mark) = match name {
            RollName::GemCount | RollName::GemValue => return (None, self.stones.mark),
            RollName::ExceptionalKind => return (None, Mark::Ruling),
            RollName::SecretDoor => return (None, self.secret_doors.mark),
            RollName::Fall => return (None, self.falls.mark),
            RollName::TrapDamage | RollName::Spell => return (None, Mark::House),
            RollName::ForceDoor => (D6, self.forcing.mark),
            RollName::HeavyDoor => (D6, Mark::Ruling),
            RollName::Wandering
            | RollName::Surprise
            | RollName::Flee
            | RollName::Listen
            | RollName::FindTrap
            | RollName::Unseen
            | RollName::Rope => (D6, Mark::House),
            RollName::Mapping => (D100, self.mapping.mark),
            RollName::TrapSave | RollName::TurnUndead => (Dice::one(20), Mark::House),
            RollName::Product => (self.product.dice(), self.product.mark),
            RollName::Mithril => (self.mithril.dice(), self.mithril.mark),
            RollName::Gem => (self.gem.dice(), self.gem.mark),
            RollName::Quality => (Dice::one(10), self.quality.mark),
            RollName::Pure => (Dice::one(10), Mark::Book),
            RollName::Placer => (self.placer.percent.dice, self.placer.mark),
            RollName::Life => (D100, self.life.mark),
            RollName::Depth => (self.depth.feet.dice, self.depth.mark),
            RollName::Direction => (self.direction.dice(), self.direction.mark),
            RollName::VeinPath => (self.vein_path.dice(), self.vein_path.mark),
            RollName::Curve => (self.bends.curve.dice, self.bends.mark),
            RollName::Shallow => (self.bends.shallow.dice, self.bends.mark),
            RollName::Steep => (self.bends.steep.dice, self.bends.mark),
            RollName::Exceptional => (D100, self.exceptional.mark),
            RollName::ExceptionalValue => (self.exceptional.multiple.dice, self.exceptional.mark),
            RollName::CaveInShift => (Dice::one(SHIFTS_PER_WEEK as u16), Mark::Ruling),
            RollName::CaveIn => (D100, self.cave_in.mark),
            RollName::CaveInPlace => (D100, Mark::Book),
            RollName::Chain => (D100, self.chain.mark),
            RollName::CaveInDamage => (self.injury.damage.dice, self.injury.mark),
            RollName::CaveInSave => (Dice::one(20), self.injury.mark),
            RollName::Quake => (self.strain.quake.dice, self.strain.mark),
            RollName::Rain => (self.strain.rain.dice, self.strain.mark),
            RollName::Prospect => (Dice::one(20), self.prospecting.mark),
            RollName::Weather => (D100, Mark::House),
            RollName::Gorge => (D100, self.gorge.mark),
            RollName::Identify => (self.cutting.identify.dice, self.cutting.mark),
            RollName::Finish => (self.cutting.finish.dice, self.cutting.mark),
            RollName::Haggle | RollName::Notice | RollName::Attack => (Dice::one(20), Mark::House),
            RollName::Temptation => (D100, self.thieves.mark),
            RollName::Loyalty => (D100, self.honesty.mark),
            RollName::Theft => (self.honesty.theft.dice, self.honesty.mark),
            RollName::WaterTable => (self.water.table.dice, self.water.mark),
            RollName::FloodHead => (self.flood.head_ft.dice, self.flood.mark),
            RollName::Hazard => (Dice::one(1000), self.hazards.mark),
            RollName::Number => (Dice::one(6), Mark::House),
            RollName::Damage => (self.fight.damage.dice, self.fight.mark),
            RollName::Escape
            | RollName::Omen
            | RollName::Outcome
            | RollName::Door
            | RollName::Morale
            | RollName::Town => (D100, Mark::House),
        };
        (Some(dice), mark)
    }
}

/// Where a rule gets its dice from.
pub trait Roller {
    /// Rolls, and returns the total. `stake` says what hangs on it, for someone asked to roll by hand.
    fn throw(&mut self, name: RollName, dice: Dice, stake: &dyn Fn() -> String) -> u32;

    /// Records what the last roll meant.
    fn note(&mut self, row: impl Into<RollNote>);

    /// Records that the last roll was read on a House table.
    fn note_house(&mut self);

    fn roll(&mut self, name: RollName, dice: Dice) -> u32 {
        self.throw(name, dice, &|| name.usual_stake().into())
    }

    fn look_up<Row: Named>(&mut self, name: RollName, table: &RollTable<Row>) -> Row {
        let row = table.row(self.throw(name, table.dice(), &|| table.in_words()));
        self.note(row.name());
        row
    }

    /// Rolls at or under a target, and notes which of two things followed.
    fn check(&mut self, name: RollName, dice: Dice, target: u32, [passes, fails]: [&'static str; 2]) -> bool {
        let passed = self.throw(name, dice, &|| format!("On {target} or less: {passes}.")) <= target;
        self.note(RollNote::Check(if passed { passes } else { fails }, target));
        passed
    }

    /// As [`Self::check`], for outcomes that name someone or something.
    fn check_worded(&mut self, name: RollName, dice: Dice, target: u32, [passes, fails]: [&str; 2]) -> bool {
        let passed = self.throw(name, dice, &|| format!("On {target} or less: {passes}.")) <= target;
        self.note(format!("{} (at or under {target})", if passed { passes } else { fails }));
        passed
    }

    /// Rolls a formula, and notes its result with `unit` after it.
    fn reckon(&mut self, name: RollName, formula: Formula, unit: &str) -> u32 {
        let stake =
            || format!("It gives from {} to {}{unit}.", formula.of(formula.dice.count.into()), formula.highest());
        let amount = formula.of(self.throw(name, formula.dice, &stake));
        self.note(amount.to_string() + unit);
        amount
    }
}
