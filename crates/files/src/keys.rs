//! Every key that a sheet can have. The reader takes no others and the form is made from these, so the two agree.

use KeyKind::*;
use shiftboss_game::views::{
    HazardFamily, HazardKind, Justice, ManWeek, Material, RoomUse, Selling, ShareOf, ShoringPriority, Tenure,
};
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::characters::Spell;
use shiftboss_rules::claim::Country;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::digging_magic::MagicPreset;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::find::{Metal, SiteKind};
use shiftboss_rules::gems::Gem;
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::named;
use shiftboss_rules::named::{Named, plain};
use shiftboss_rules::own_creatures::Size;
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::trade::{Goods, WorksSize};
use shiftboss_rules::weather::{Season, Weather};
use std::sync::LazyLock;

named! {
    GivenOutcome { Won = "won" | "win", Lost = "lost" | "lose" }
}

named! {
    Might { Strong = "strong", Weak = "weak" }
}

type Names = fn() -> Vec<&'static str>;

#[derive(Clone, Copy)]
pub enum KeyKind {
    Words,
    /// Of one of the sheet's passages.
    PassageName,
    /// One that can be put to work, and one that can come as a band. Both lists take in the sheet's own creatures.
    Race,
    Creature,
    /// A place's map, which the form opens in the place editor.
    Map,
    /// A number, or a word that stands for one, such as "all".
    Figure,
    /// Figures or words, with commas between them.
    List,
    Flag,
    OneOf(Names),
    /// Each at most once.
    AnyOf(Names),
    /// Each as often as wanted.
    ManyOf(Names),
    /// Tables of another section.
    Rows,
}

pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    pub kind: KeyKind,
    /// What happens if the key is left out.
    pub usual: &'static str,
}

pub struct Section {
    /// The tables that lead to it. The top of the sheet has none.
    pub path: &'static [&'static str],
    pub title: &'static str,
    /// Whether a sheet can have many, as with `[[crew]]`.
    pub repeats: bool,
    pub keys: &'static [Key],
}

impl Section {
    pub fn names(&self) -> Vec<&'static str> {
        self.keys.iter().map(|key| key.name).collect()
    }
}

fn all<T: Named>() -> Vec<&'static str> {
    among::<T>(|_| true)
}

fn among<T: Named>(allowed: fn(T) -> bool) -> Vec<&'static str> {
    T::ALL.iter().filter(|value| allowed(**value)).map(|value| value.name()).collect()
}

const fn key(name: &'static str, label: &'static str, kind: KeyKind, usual: &'static str) -> Key {
    Key { name, label, kind, usual }
}

const fn one(path: &'static [&'static str], title: &'static str, keys: &'static [Key]) -> Section {
    Section { path, title, repeats: false, keys }
}

const fn many(path: &'static [&'static str], title: &'static str, keys: &'static [Key]) -> Section {
    Section { path, title, repeats: true, keys }
}

pub const NEEDED: &str = "needed";
const ROLLED: &str = "rolled";
const FACE: Key = key("face", "Face", Figure, "1");
const CREATURE: Key = key("creature", "Creature", KeyKind::Creature, ROLLED);
const HOW_MANY: Key = key("count", "How many", Figure, ROLLED);
const HIT_DICE: Key = key("hit_dice", "Or hit dice in all", Figure, ROLLED);
const OUTCOME: Key = key("outcome", "The fight is", OneOf(all::<GivenOutcome>), "fought");
const PASSAGE: Key = key("passage", "Or along this passage", PassageName, "its face's");
const AT_FT: Key = key("at_ft", "Feet along it", Figure, "");
const EAST_FT: Key = key("east_ft", "Or ft east of the mouth", Figure, "");
const NORTH_FT: Key = key("north_ft", "And ft north", Figure, "");
const DEPTH_FT: Key = key("depth_ft", "And ft down", Figure, "");
const HEADING_DEG: Key = key("heading_deg", "It runs toward, °", Figure, "away");
const PRODUCT: Key = key("product", "Product", OneOf(|| [all::<Metal>(), vec!["gemstones"]].concat()), ROLLED);
const QUALITY: Key = key("quality", "Quality, 1 to 10", Figure, ROLLED);
const PURE: Key = key("pure", "Needs no smelting", Flag, ROLLED);
const GEMS: Key = key("gems", "Or these gems", ManyOf(all::<Gem>), ROLLED);
const LIFE: Key = key("life_man_weeks", "Man-weeks left", Figure, ROLLED);
const WHOLE_LIFE: Key = key("whole_life_man_weeks", "Or its whole life", Figure, ROLLED);
const HEAD_FT: Key = key("head_ft", "Water's height, ft", Figure, ROLLED);
const CU_FT: Key = key("cu_ft", "Cubic feet of water", Figure, "30000");

pub static TOP: Section = one(
    &[],
    "The mine",
    &[
        key("name", "Name", Words, "The Mine"),
        key("purse_gp", "Purse, gp", Figure, "no limit"),
        key("seed", "Seed", Figure, "a fresh one"),
        key("rules", "House rules file", Words, "none"),
    ],
);

pub static SITE: Section = one(
    &["site"],
    "The site",
    &[
        key("type", "Kind", OneOf(all::<SiteKind>), "tunnel"),
        key("rock", "Rock", OneOf(all::<Rock>), "soft"),
        key("deep", "Deep underground", Flag, "no"),
    ],
);

pub static FIND: Section = one(
    &["find"],
    "The find",
    &[PRODUCT, QUALITY, PURE, GEMS, key("depth_ft", "Depth, ft", Figure, ROLLED), LIFE, WHOLE_LIFE],
);

pub static VEINS: Section = many(
    &["veins"],
    "Further vein",
    &[
        PRODUCT,
        QUALITY,
        PURE,
        GEMS,
        LIFE,
        WHOLE_LIFE,
        key("passage", "It crosses", PassageName, ""),
        key("at_ft", "Feet along that", Figure, ""),
        EAST_FT,
        NORTH_FT,
        DEPTH_FT,
    ],
);

pub static STRATA: Section = many(
    &["strata"],
    "Stratum",
    &[key("depth_ft", "From this far down, ft", Figure, NEEDED), key("rock", "Rock", OneOf(all::<Rock>), NEEDED)],
);

pub static DOORS: Section = many(
    &["doors"],
    "Door",
    &[
        key("passage", "In", PassageName, NEEDED),
        key("at_ft", "Feet along that", Figure, "0"),
        key("kind", "Kind", OneOf(all::<DoorKind>), "wooden"),
    ],
);

pub static NOTES: Section = many(
    &["notes"],
    "Note",
    &[
        key("passage", "In", PassageName, NEEDED),
        key("at_ft", "Feet along that", Figure, "its middle"),
        key("text", "It says", Words, NEEDED),
    ],
);

pub static WORKINGS: Section = one(
    &["workings"],
    "The workings",
    &[
        key("drift_ft", "Straight drifts, ft", List, "face 1, face 2"),
        key("path", "Or as drawn", Rows, ""),
        key("shaft", "Has a shaft", Flag, "yes"),
        key("sets", "Sets standing, or all", Figure, "0"),
        key("sets_of", "Sets of", OneOf(all::<Material>), "timber"),
    ],
);

pub static PATH: Section = many(
    &["workings", "path"],
    "Stretch",
    &[
        FACE,
        key("length_ft", "Length, ft", Figure, NEEDED),
        key("heading_deg", "Heading, °", Figure, "keeps on"),
        key("slope_deg", "Slope, up °", Figure, "0"),
    ],
);

pub static PASSAGES: Section = many(
    &["passages"],
    "Passage",
    &[
        key("name", "Name", Words, NEEDED),
        key("from", "From", PassageName, NEEDED),
        key("at_ft", "Feet along that", Figure, "its end"),
        key("east_ft", "Its mouth, ft east", Figure, "where it fits"),
        key("north_ft", "Its mouth, ft north", Figure, "where it fits"),
        key("legs", "Its legs", Rows, ""),
        key("to", "Then on to", PassageName, "nowhere"),
        key("to_ft", "Feet along that one", Figure, "the nearest"),
        key("width_ft", "Width, ft", Figure, "10"),
        key("height_ft", "Height, ft", Figure, "10"),
        key("dug_ft", "Feet dug, or all", Figure, "all"),
        key("sets", "Sets standing, or all", Figure, "0"),
        key("on_vein", "Goes on along the vein", Flag, "no"),
        key("use", "Used as", OneOf(all::<RoomUse>), "nothing"),
    ],
);

pub static LEGS: Section = many(
    &["passages", "legs"],
    "Leg",
    &[
        key("length_ft", "Length, ft", Figure, NEEDED),
        key("heading_deg", "Heading, °", Figure, "keeps on"),
        key("slope_deg", "Slope, up °", Figure, "0"),
    ],
);

pub static CREW: Section = many(
    &["crew"],
    "Gang",
    &[
        key("count", "How many", Figure, "1"),
        key("race", "Race", KeyKind::Race, "human"),
        key("job", "Job", OneOf(|| among(|job: Job| job != Job::AtLeisure)), "dig"),
        FACE,
        key("passage", "Digs first", List, "no passage"),
        key("watch", "Watch", OneOf(all::<Watch>), "1"),
        key("name", "Name, if only one", Words, "made up"),
        key("strength", "Strength", Figure, "10"),
        key("intelligence", "Intelligence", Figure, "made up"),
        key("spy", "The ruler's spy", Flag, "no"),
    ],
);

pub static FOREMAN: Section = one(
    &["foreman"],
    "The foreman",
    &[
        key("name", "Name", Words, "made up"),
        key("wisdom", "Wisdom", Figure, "made up"),
        key("charisma", "Charisma", Figure, "made up"),
        key("strength", "Strength", Figure, "made up"),
        key("intelligence", "Intelligence", Figure, "made up"),
        key("dexterity", "Dexterity", Figure, "made up"),
        key("constitution", "Constitution", Figure, "made up"),
    ],
);

pub static OWNER: Section = one(
    &["owner"],
    "The owner",
    &[key("wisdom", "Wisdom", Figure, "14"), key("present", "Is at the mine", Flag, "yes")],
);

pub static CLAIM: Section = one(
    &["claim"],
    "The claim",
    &[
        key("kind", "Held by", OneOf(all::<Tenure>), "title"),
        key("share_percent", "The ruler's share, %", Figure, "50, or 30 if weak"),
        key("declared_percent", "Sales declared, %", Figure, "100"),
        key("ruler", "The ruler is", OneOf(all::<Might>), "by his share"),
        key("ruler_name", "The ruler's name", Words, "made up"),
    ],
);

pub static GROUND: Section = one(
    &["ground"],
    "The ground",
    &[
        key("form", "Form", OneOf(all::<Landform>), "level"),
        key("toward_deg", "Way to the edge, °", Figure, "90"),
        key("edge_ft", "Feet to the edge", Figure, "80"),
        key("drop_ft", "Drop, ft", Figure, "80"),
        key("width_ft", "A gorge's width, ft", Figure, "50"),
        key("water_table_ft", "Water table, ft or none", Figure, ROLLED),
    ],
);

pub static LAND: Section = one(
    &["land"],
    "The land",
    &[
        key("country", "Country", OneOf(all::<Country>), "by the claim"),
        key("miles_to_town", "Miles to town", Figure, "4"),
        key("season", "Season", OneOf(all::<Season>), "spring"),
        key("weather", "Weather", OneOf(all::<Weather>), "fair"),
        key("seed", "The map's seed", Figure, "from the name"),
        key("area", "Area, A1 to K8", Words, "one that fits"),
        key("searched", "Areas searched", List, "none"),
        key("search", "Search now in", Words, "nowhere"),
        key("search_for", "Search for", OneOf(all::<SiteKind>), "tunnel"),
        key("search_below", "Or search from inside", PassageName, "nowhere"),
        key("search_below_ft", "Feet along that", Figure, "its end"),
    ],
);

pub static STOCK: Section = one(
    &["stock"],
    "In hand",
    &[
        key("ore_coins", "Ore, in coins", Figure, "0"),
        key("metal_coins", "Metal, in coins", Figure, "0"),
        key("rough_stones", "Rough stones", Figure, "0"),
        key("rough_stones_gp", "Their worth cut, gp", Figure, "0"),
        key("cut_stones", "Cut stones", Figure, "0"),
        key("cut_stones_gp", "Their worth, gp", Figure, "0"),
        key("mules", "Mules", Figure, "0"),
        key("carts", "Carts", Figure, "0"),
        key("pumps", "Pumps", Figure, "0"),
        key("rails", "Rails", Flag, "no"),
        key("hoist", "A hoist", Flag, "no"),
    ],
);

pub static SMELTER: Section = one(
    &["smelter"],
    "The smelter",
    &[
        key("size", "Size", OneOf(all::<WorksSize>), "none"),
        key("underground", "Underground", Flag, "no"),
        key("vented", "Vented", Flag, "no"),
    ],
);

pub static ENTRANCE: Section = one(
    &["entrance"],
    "The entrance",
    &[
        key("door", "Door", OneOf(all::<DoorKind>), "none"),
        key("door_ft", "Its width, height", List, "the usual"),
        key("plates_inches", "Iron plates, inches", Figure, "1"),
        key("brush", "Hidden by brush", Flag, "no"),
        key("known", "The way is known", Flag, "no"),
    ],
);

pub static ORDERS: Section = one(
    &["orders"],
    "The foreman's orders",
    &[
        key("sell", "Each week, sell", OneOf(all::<Selling>), "hold"),
        key("keep_shored", "Keep it shored", Flag, "no"),
        key("replace_losses", "Replace losses", Flag, "no"),
        key("keep_dry", "Keep it dry", Flag, "no"),
        key("keep_faces_full", "Watches kept full", Figure, "0"),
        key("fill_with", "Filled with", KeyKind::Race, "human"),
        key("guards", "Guards to keep", Figure, "0"),
        key("reserve_gp", "Reserve, gp", Figure, "0"),
        key("sell_at_gp", "Sell only at, gp", Figure, "0"),
        key("haggle", "Haggle", Flag, "no"),
        key("small_lots", "Sell in small lots", Flag, "no"),
        key("goods", "Make goods", OneOf(all::<Goods>), "none"),
        key("shore_first", "Shore first", OneOf(all::<ShoringPriority>), "oldest"),
        key("shore_with", "Shore with", OneOf(all::<Material>), "timber"),
        key("scatter_tailings", "Scatter the tailings", Flag, "no"),
        key("search_the_crew", "Search the crew", Flag, "no"),
        key("pay_multiple", "Times the usual wage", Figure, "1"),
        key("thieves", "Thieves", OneOf(all::<Justice>), "warn"),
    ],
);

pub static OPTIONS: Section = one(
    &["options"],
    "How it is played",
    &[
        key("hazards", "Hazards", AnyOf(all::<HazardFamily>), "all"),
        key("upheavals", "Wars, gates, landlords", Flag, "no"),
        key("solo", "Played with no DM", Flag, "no"),
        key("ask_for", "Rolls that I make", ManyOf(all::<RollName>), "none"),
        key("man_week", "Man-weeks count", OneOf(all::<ManWeek>), "work"),
        key("work_days", "Work days, 6 or 7", Figure, "7"),
        key("share_of", "The ruler shares in", OneOf(all::<ShareOf>), "products"),
        key("double_zero_is_doubles", "00 is doubles", Flag, "yes"),
        key("haul", "The haul takes time", Flag, "no"),
        key("show_odds", "Players see the odds", Flag, "no"),
    ],
);

pub static EVENTS: Section = many(
    &["events"],
    "Event",
    &[
        key("week", "Week", Figure, NEEDED),
        key("kind", "Kind", OneOf(all::<HazardKind>), NEEDED),
        key("face", "Face", Figure, "one at work"),
        key("passage", "Or this passage's end", PassageName, ""),
        CREATURE,
        HOW_MANY,
        HIT_DICE,
        OUTCOME,
        HEAD_FT,
        CU_FT,
    ],
);

pub static WATER: Section =
    many(&["water"], "Body of water", &[FACE, PASSAGE, AT_FT, EAST_FT, NORTH_FT, DEPTH_FT, HEAD_FT, CU_FT]);

pub static LAIRS: Section = many(
    &["lairs"],
    "Place or lair",
    &[
        key("kind", "Kind", OneOf(|| among(|it: HazardKind| it.def().in_the_rock && it != HazardKind::Breach)), "lair"),
        key("name", "Name", Words, "none"),
        key("map", "Map", Map, ROLLED),
        FACE,
        PASSAGE,
        AT_FT,
        EAST_FT,
        NORTH_FT,
        DEPTH_FT,
        HEADING_DEG,
        key("open", "Lies open already", Flag, "no"),
        CREATURE,
        HOW_MANY,
        HIT_DICE,
        OUTCOME,
    ],
);

pub static MARKERS: Section = many(
    &["markers"],
    "Marker",
    &[key("note", "Your note", Words, NEEDED), FACE, PASSAGE, AT_FT, EAST_FT, NORTH_FT, DEPTH_FT],
);

pub static PARTY: Section = many(
    &["party"],
    "Player character",
    &[
        key("name", "Name", Words, NEEDED),
        key("share", "Shares", Figure, "1"),
        key("race", "Race", Words, "human"),
        key("class", "Class", Words, "fighter"),
        key("level", "Level", Figure, "1"),
        key("hit_points", "Hit points", Figure, "by class and level"),
        key("armour_class", "Armour class", Figure, "7"),
        key("damage", "Damage", Words, "by class"),
        key("proficiencies", "Proficiencies", List, "none"),
        key("spells", "Spells", ManyOf(all::<Spell>), "by class"),
        key("job", "Job", OneOf(all::<Job>), "none"),
        FACE,
        key("passage", "Digs first", List, "no passage"),
        key("watch", "Watch", OneOf(all::<Watch>), "1"),
        key("strength", "Strength", Figure, "10"),
        key("intelligence", "Intelligence", Figure, "10"),
        key("wisdom", "Wisdom", Figure, "10"),
        key("dexterity", "Dexterity", Figure, "10"),
        key("constitution", "Constitution", Figure, "10"),
        key("charisma", "Charisma", Figure, "10"),
        key("put_in_gp", "Has put in, gp", Figure, "0"),
        key("paid_gp", "Has been paid, gp", Figure, "0"),
    ],
);

pub static CREATURES: Section = many(
    &["creatures"],
    "Creature",
    &[
        key("name", "Name", Words, NEEDED),
        key("hit_dice", "Hit dice", Figure, "1"),
        key("hit_points", "Hit points", Figure, "the average"),
        key("armour_class", "Armour class", Figure, "7"),
        key("damage", "Damage", Words, "d6"),
        key("size", "Size", OneOf(all::<Size>), "man-sized"),
        key("morale", "Morale, 0 to 100", Figure, "70"),
        key("undead", "Is undead", Flag, "no"),
        key("clever", "Will bargain", Flag, "no"),
        key("digs", "Digs, if it does", List, "very soft, soft, hard, at a face"),
        key("wage_gp", "Wage a month, gp", Figure, "0"),
    ],
);

/// The keys of a creature's `digs`, in the order that a list gives them.
pub const DIGS: [&str; 4] = ["very_soft", "soft", "hard", "at_a_face"];

pub static MAGIC: Section = many(
    &["magic"],
    "Spell or item that digs",
    &[
        key("passage", "It digs", PassageName, NEEDED),
        key("preset", "Spell or item", OneOf(all::<MagicPreset>), "your own"),
        key("level", "The caster's level", Figure, "9"),
        key("name", "Name", Words, "the preset's"),
        key("cu_ft", "Cubic feet a day", Figure, "the preset's"),
        key("cuts_rock", "Cuts rock", Flag, "the preset's"),
    ],
);

pub static CALENDAR: Section = one(
    &["calendar"],
    "The calendar",
    &[
        key("months", "Months, in order", List, "weeks are counted"),
        key("days", "Days in each", List, "30"),
        key("day", "Play begins on day", Figure, "1"),
        key("month", "Of the month", Words, "the first"),
        key("year", "In the year", Figure, "1"),
        key("era", "After the year, write", Words, "nothing"),
    ],
);

pub static DICE: LazyLock<Section> = LazyLock::new(|| {
    static KEYS: LazyLock<Vec<Key>> =
        LazyLock::new(|| RollName::ALL.iter().map(|roll| key(roll.name(), roll.table(), List, "")).collect());
    one(&["dice"], "Totals already rolled, in order", &KEYS)
});

/// The form's pages, which between them hold every section.
pub fn pages() -> [(&'static str, Vec<&'static Section>); 9] {
    [
        ("Mine", vec![&TOP, &FIND, &SITE, &STRATA]),
        ("Workings", vec![&PASSAGES, &LEGS, &WORKINGS, &PATH, &DOORS, &NOTES]),
        ("Party", vec![&PARTY, &CALENDAR]),
        ("People", vec![&CREW, &FOREMAN, &OWNER, &CREATURES]),
        ("Orders", vec![&ORDERS, &MAGIC]),
        ("Land", vec![&CLAIM, &GROUND, &LAND]),
        ("Goods", vec![&STOCK, &SMELTER, &ENTRANCE]),
        ("Secrets", vec![&VEINS, &LAIRS, &WATER, &MARKERS, &EVENTS]),
        ("Rules", vec![&OPTIONS, &DICE]),
    ]
}

/// Whether a key of this name takes a list, in any section.
pub fn takes_a_list(name: &str) -> bool {
    let mut keys = pages().into_iter().flat_map(|(_, sections)| sections).flat_map(|section| section.keys);
    keys.any(|key| plain(key.name) == plain(name) && matches!(key.kind, KeyKind::List))
}

/// The names allowed at the top of a sheet: its top-level keys and its tables.
pub fn top_level() -> Vec<&'static str> {
    let sections = pages().into_iter().flat_map(|(_, sections)| sections);
    TOP.names().into_iter().chain(sections.filter(|it| it.path.len() == 1).map(|it| it.path[0])).collect()
}

/// The form's label for a key. Falls back to another table's key of that name, or to the key spelt as words.
pub fn label_of(table: &str, key: &str) -> String {
    let mut sections: Vec<_> = pages().into_iter().flat_map(|(_, sections)| sections).collect();
    let is_its_own = |section: &Section| section.path.last().copied().unwrap_or_default() == table;
    sections.retain(|section| is_its_own(section) || key.contains('_'));
    sections.sort_by_key(|section| !is_its_own(section));
    let label = sections.iter().flat_map(|section| section.keys).find(|it| it.name == key).map(|it| it.label);
    let title =
        || pages().into_iter().flat_map(|(_, sections)| sections).find(|it| it.path == [key]).map(|it| it.title);
    label.or(table.is_empty().then(title).flatten()).map_or_else(|| key.replace('_', " "), String::from)
}
