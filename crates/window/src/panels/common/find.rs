//! A find's name, beside a nugget of its colour.

use crate::scene::mesh::palette;
use crate::ui::theme::{self, INK};
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Color32, Rgba, Sense, Shape, Stroke, Ui, vec2};
use shiftboss_rules::find::Deposit;
use shiftboss_rules::words::{capitalised, listed};

pub fn headline(ui: &mut Ui, deposit: &Deposit) {
    let name = match deposit {
        Deposit::Ore(ore) => format!("{}{}, quality {}", if ore.pure { "pure " } else { "" }, ore.metal, ore.quality),
        Deposit::Gems(_) => listed(&deposit.gems().map(|(gem, _)| gem.to_string()).collect::<Vec<_>>()),
        Deposit::Barren => "only gravel".into(),
    };
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(28.0, 30.0), Sense::hover());
        let colors = palette::ore(deposit);
        let rim = [(-0.5, -0.1), (-0.25, -0.42), (0.28, -0.42), (0.5, -0.1), (0.3, 0.36), (-0.22, 0.42)];
        let rim = rim.map(|(x, y)| rect.center() + vec2(x, y) * 27.0);
        for (nth, light) in [1.0, 1.35, 0.8, 0.45, 0.3, 0.6].into_iter().enumerate() {
            let [r, g, b] = (colors[nth % colors.len()] * light).to_array();
            let facet = vec![rect.center() - vec2(2.0, 2.0), rim[nth], rim[(nth + 1) % rim.len()]];
            ui.painter().add(Shape::convex_polygon(facet, Color32::from(Rgba::from_rgb(r, g, b)), Stroke::NONE));
        }
        ui.painter().add(Shape::closed_line(rim.to_vec(), Stroke::new(1.0, INK)));
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Wrap);
        ui.title(capitalised(name), theme::HEADING);
    });
}
