//! The room that is left for words on the scene in this frame, so that no label covers another or a card.

use bevy_egui::egui::{Context, Id, Order, Rect, vec2};

/// What has been taken, and in which of egui's passes.
#[derive(Clone, Default)]
struct Taken(Option<u64>, Vec<Rect>);

/// The same rectangle, moved as little as will bring it inside another.
pub fn kept_within(rect: Rect, bounds: Rect) -> Rect {
    Rect::from_min_size(rect.min.min(bounds.max - rect.size()).max(bounds.min), rect.size())
}

/// A rectangle, and then the same a few lines higher and lower.
pub fn at_or_near(rect: Rect) -> impl Iterator<Item = Rect> {
    [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0, -4.0, 4.0]
        .into_iter()
        .map(move |lines| rect.translate(vec2(0.0, 26.0 * lines)))
}

/// Takes the first of these places that is free once it has been brought within `bounds`.
pub fn take(context: &Context, places: impl IntoIterator<Item = Rect>, bounds: Rect) -> Option<Rect> {
    let (id, pass) = (Id::new("free space"), Some(context.cumulative_pass_nr()));
    let mut taken: Taken = context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(id)));
    if taken.0 != pass {
        let cards = context.memory(|memory| {
            let floating = memory.areas().visible_layer_ids().into_iter().filter(|layer| layer.order == Order::Middle);
            floating.filter_map(|layer| memory.area_rect(layer.id)).collect()
        });
        taken = Taken(pass, cards);
    }
    let mut within = places.into_iter().map(|place| kept_within(place, bounds));
    let free = within
        .find(|place| bounds.contains_rect(place.shrink(0.5)) && taken.1.iter().all(|other| !other.intersects(*place)));
    taken.1.extend(free);
    context.data_mut(|data| data.insert_temp(id, taken));
    free
}
