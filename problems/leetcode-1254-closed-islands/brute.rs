//! A reference that shares no idea with the solution: a union-find in which all land on the
//! border is joined to one node that stands for the outside.

fn find(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let is_land: Vec<bool> = input.chars().filter(char::is_ascii_digit).map(|c| c == '0').collect();
    let (outside, rows) = (is_land.len(), input.matches('[').count() - 1);
    let columns = outside / rows;
    let land = || (0..outside).filter(|&cell| is_land[cell]);
    let mut parents: Vec<usize> = (0..=outside).collect();
    for cell in land() {
        let (row, column) = (cell / columns, cell % columns);
        let on_border = row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
        let above = (row > 0).then(|| cell - columns).filter(|&other| is_land[other]);
        let left = (column > 0).then(|| cell - 1).filter(|&other| is_land[other]);
        for other in [above, left, on_border.then_some(outside)].into_iter().flatten() {
            let root = find(&mut parents, cell);
            parents[root] = find(&mut parents, other);
        }
    }
    let open = find(&mut parents, outside);
    println!("{}", land().filter(|&cell| parents[cell] == cell && cell != open).count());
    Ok(())
}
