//! The report as one HTML page that needs nothing else, and prints well.

use super::{plan, side};
use crate::report::chronicle::chronicle;
use crate::report::{SHARE_COLUMNS, share_rows};
use crate::report::{text, the_expedition_here, the_keys, the_secrets};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use shiftboss_game::View;
use shiftboss_game::views::News;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count};

const STYLE: &str = shiftboss_assets::HANDOUT_CSS;

pub fn html(view: &View) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (view.known.mine().claim.name) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                @for article in view.of_each_mine(of_one_mine) { (article) }
            }
        }
    };
    page.into_string()
}

fn list(heading: &str, class: &str, lines: Vec<String>) -> Markup {
    html! {
        @if !lines.is_empty() {
            section class=(class) { h2 { (heading) } ul { @for line in lines { li { (line) } } } }
        }
    }
}

fn of_one_mine(view: &View) -> Markup {
    let (known, mine) = (&view.known, view.known.mine());
    let chapters = chronicle(known, None);
    let mut figures = vec![(capitalised(mine.claim.stage), known.options.date_of(known.now))];
    figures.push((known.books.net().to_string(), if known.books.net() < Gp::ZERO { "loss" } else { "profit" }.into()));
    figures.push((mine.mined.amount(&mine.claim.deposit), "won".into()));
    figures.push((count(mine.workers().count(), "worker"), format!("and {} dead", mine.claim.dead.len())));
    html! {
        article {
            header {
                @if view.secrets.is_some() { p.stamp { "The DM's copy" } }
                h1 { (mine.claim.name) }
                p { (text::the_find(view).join(" ")) }
            }
            div.figures { @for (figure, caption) in figures { p { strong { (figure) } (caption) } } }
            (list("Needs your decision", "secret", text::waiting(view)))
            figure { (plan::within_a_page(view)) }
            @if !mine.claim.site.is_placer() { figure { (side::svg(view)) } }
            div.columns {
                section {
                    h2 { @if known.mines.len() > 1 { "The company's accounts" } @else { "Accounts" } }
                    table.accounts {
                        @for (name, sum) in text::accounts(known, known.books) {
                            tr.total[name == "Net"] { th { (name) } td.sum { (sum) } }
                        }
                    }
                    @for line in text::stock(known) { p { (line) } }
                }
                (list("As it stands", "", text::as_it_stands(view)))
            }
            @if !known.party.is_empty() {
                h2 { "Shares" }
                table.weeks {
                    thead { tr { @for (nth, title) in SHARE_COLUMNS.iter().enumerate() { th.sum[nth > 0] { (title) } } } }
                    @for [name, sums @ ..] in share_rows(known) { tr { th { (name) } @for sum in sums { td.sum { (sum) } } } }
                }
            }
            (list("Take note", "", text::warnings(view)))
            @if !chapters.is_empty() {
                h2 { "The weeks" }
                table.weeks {
                    thead { tr { th { "When" } th { "What happened" } th.sum { "Net" } } }
                    @for chapter in chapters {
                        tr {
                            th { (chapter.when) }
                            td {
                                (capitalised(chapter.work)) "."
                                @for entry in chapter.entries {
                                    p.grave[matches!(entry.news, News::CaveIn | News::Death | News::End)] {
                                        span { (known.options.day_of(entry.shift)) } " " (entry.text)
                                    }
                                }
                            }
                            td.sum { (chapter.net) }
                        }
                    }
                }
            }
            (list("The expedition", "", the_expedition_here(known)))
            (list("For the DM alone", "secret", the_secrets(view)))
            @for map in view.maps() { figure { (super::place::svg(view, &map)) } }
            (list("The places below, for the DM alone", "secret", the_keys(view)))
        }
    }
}
