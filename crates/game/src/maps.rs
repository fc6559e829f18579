//! The maps that there are of the places at a mine.

use super::View;
use shiftboss_delve::chart::Chart;
use shiftboss_delve::grid::Square;
use shiftboss_delve::truth::Truth;
use shiftboss_sim::workings::landmarks::OpeningId;

/// One place: the party's own map if it has been in, and for a DM the truth.
#[derive(Clone)]
pub struct PlaceMap<'a> {
    pub title: String,
    pub chart: Option<&'a Chart>,
    pub truth: Option<&'a Truth>,
    /// Where a party that is there believes itself to be.
    pub party: Option<Square>,
}

impl View {
    /// The maps of the places at the mine in focus.
    pub fn maps(&self) -> Vec<PlaceMap<'_>> {
        let (known, below) = (&self.known, self.known.below());
        let opened = known.mine().affairs.landmarks.iter().enumerate().filter_map(|(nth, landmark)| {
            let id = OpeningId(known.focus, nth);
            let (chart, truth) = (known.delving.chart_of(id), self.truths().find(|truth| truth.opening == Some(id)));
            let party = below.filter(|below| below.expedition.opening == id).map(|below| below.here().drawn);
            (chart.is_some() || truth.is_some()).then(|| PlaceMap {
                title: known.mine().title_of(*landmark),
                chart,
                truth,
                party,
            })
        });
        let in_the_rock = self.truths().filter(|truth| truth.opening.is_none());
        opened
            .chain(in_the_rock.map(|truth| PlaceMap {
                title: truth.title(),
                chart: None,
                truth: Some(truth),
                party: None,
            }))
            .collect()
    }

    /// The index in `maps` of the place that a party is in.
    pub fn map_in_use(&self) -> Option<usize> {
        self.maps().iter().position(|map| map.party.is_some())
    }
}
