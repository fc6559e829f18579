//! Joins a map's walls into long lines. An importer adds a wall of no length wherever one line ends and another starts.

use super::survey::Point;

/// Merges lines that share an end, and drops redundant points.
pub fn joined(walls: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let ends = |line: &[Point]| [line[0], line[line.len() - 1]];
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for mut line in walls.into_iter().filter(|wall| wall.iter().any(|point| *point != wall[0])) {
        while let Some(nth) = lines.iter().position(|other| ends(other).iter().any(|end| ends(&line).contains(end))) {
            let mut other = lines.swap_remove(nth);
            if !ends(&line).contains(&ends(&other)[1]) {
                other.reverse();
            }
            if line[0] != ends(&other)[1] {
                line.reverse();
            }
            other.append(&mut line);
            line = other;
        }
        lines.push(line);
    }
    lines.into_iter().map(with_only_its_corners).collect()
}

fn with_only_its_corners(mut line: Vec<Point>) -> Vec<Point> {
    line.dedup();
    let mut corners: Vec<Point> = Vec::new();
    for point in line {
        if let [.., from, by] = corners[..] {
            let [before, after] = [[by[0] - from[0], by[1] - from[1]], [point[0] - by[0], point[1] - by[1]]];
            if before[0] * after[1] == before[1] * after[0] && before[0] * after[0] + before[1] * after[1] > 0.0 {
                corners.pop();
            }
        }
        corners.push(point);
    }
    corners
}
