//! The files of this folder, built into the program. A packaged crate can embed only what is inside its own folder.

/// The built-in rules, as one TOML document.
pub const RULES: &str = concat!(
    include_str!("rules/find.toml"),
    include_str!("rules/digging.toml"),
    include_str!("rules/shoring.toml"),
    include_str!("rules/money.toml"),
    include_str!("rules/land.toml"),
    include_str!("rules/trade.toml"),
    include_str!("rules/people.toml"),
    include_str!("rules/hazards.toml"),
    include_str!("rules/campaign.toml"),
    include_str!("rules/mountain.toml"),
    include_str!("rules/delving.toml"),
    include_str!("rules/party.toml"),
);

/// The House numbers that differ in a campaign, and in each scenario.
pub mod campaign {
    pub const BOOM_TOWN: &str = include_str!("campaign/boom-town.toml");
    pub const GEM_THIEVES: &str = include_str!("campaign/gem-thieves.toml");
    pub const GREEDY_DUKE: &str = include_str!("campaign/greedy-duke.toml");
    pub const MOUNTAIN: &str = include_str!("campaign/mountain.toml");
    pub const ROTTEN_ROOF: &str = include_str!("campaign/rotten-roof.toml");
    pub const TOO_DEEP: &str = include_str!("campaign/too-deep.toml");
    pub const WET_MINE: &str = include_str!("campaign/wet-mine.toml");
}

/// The sheets that `example:NAME` opens.
pub mod examples {
    pub const GEM_MINE: &str = include_str!("examples/gem-mine.toml");
    pub const GOLD_TUNNEL: &str = include_str!("examples/gold-tunnel.toml");
    pub const PARTY_MINE: &str = include_str!("examples/party-mine.toml");
    pub const PLACER: &str = include_str!("examples/placer.toml");
}

pub mod fonts {
    pub static LATO_BOLD: &[u8] = include_bytes!("fonts/Lato-Bold.ttf");
    pub static LATO_REGULAR: &[u8] = include_bytes!("fonts/Lato-Regular.ttf");
    pub static VOLLKORN_SEMI_BOLD: &[u8] = include_bytes!("fonts/Vollkorn-SemiBold.ttf");
}

/// A PNG file.
pub static ICON: &[u8] = include_bytes!("icon.png");
pub const BOOTH: &str = include_str!("booth.toml");
pub const HANDOUT_CSS: &str = include_str!("handout.css");
