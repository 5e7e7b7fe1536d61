//! The scenes, in meters, with y downward and gravity of 10.

pub struct Scene {
    pub bodies: Vec<Body>,
    /// Two bodies by their places, and the point that they turn about.
    pub hinges: Vec<([usize; 2], [f32; 2])>,
    pub settling_ticks: u32,
    /// How far, in meters, these poses are from what rigid bodies would do.
    pub error: fn(&Scene, &[[f32; 3]]) -> f32,
    pub error_is: &'static str,
}

pub struct Body {
    pub kind: Kind,
    pub position: [f32; 2],
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Static,
    /// Kinematic, at this many radians a second.
    Turning(f32),
    Dynamic,
}

/// All have a density of 1 and a friction of 0.6.
#[derive(Clone, Copy)]
pub enum Shape {
    Box {
        center: [f32; 2],
        half_size: [f32; 2],
    },
    /// It collides with nothing.
    Bead {
        radius: f32,
    },
}

pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.6;

fn square(position: [f32; 2], size: f32) -> Body {
    let shape = Shape::Box { center: [0.0; 2], half_size: [size / 2.0; 2] };
    Body { kind: Kind::Dynamic, position, shapes: vec![shape] }
}

/// 5,050 boxes.
pub fn pyramid() -> Scene {
    const BASE: u16 = 100;
    let floor = Shape::Box { center: [0.0; 2], half_size: [100.0, 1.0] };
    let mut bodies = vec![Body { kind: Kind::Static, position: [0.0, 1.0], shapes: vec![floor] }];
    for row in 0..BASE {
        for column in 0..BASE - row {
            let x = f32::from(column) + (f32::from(row) - f32::from(BASE)) / 2.0;
            bodies.push(square([x, -0.5 - f32::from(row)], 1.0));
        }
    }
    let error = |scene: &Scene, poses: &[[f32; 3]]| {
        let top = scene.bodies.len() - 1;
        poses[top][1] - scene.bodies[top].position[1]
    };
    Scene {
        bodies,
        hinges: Vec::new(),
        settling_ticks: 400,
        error,
        error_is: "that the top has sunk",
    }
}

/// Small boxes in a hollow one that turns.
pub fn tumbler(count: u16) -> Scene {
    const SIZE: f32 = 0.25;
    let columns = count.isqrt() + 1;
    let half = f32::from(columns) * 0.22;
    let wall = |center, half_size| Shape::Box { center, half_size };
    let walls = [-1.0, 1.0].into_iter().flat_map(|side| {
        let away = side * (half + 0.5);
        [wall([away, 0.0], [0.5, half + 1.0]), wall([0.0, away], [half + 1.0, 0.5])]
    });
    let drum = Body {
        kind: Kind::Turning(25_f32.to_radians()),
        position: [0.0; 2],
        shapes: walls.collect(),
    };
    let place = |index: u16| (f32::from(index) - f32::from(columns - 1) / 2.0) * 0.4;
    let boxes =
        (0..count).map(|index| square([place(index % columns), place(index / columns)], SIZE));
    let error = |_: &Scene, poses: &[[f32; 3]]| {
        let boxes = &poses[1..];
        let overlap = |own: &[f32; 3]| {
            let others = boxes.iter().filter(|other| !std::ptr::eq(*other, own));
            others
                .map(|other| SIZE - (own[0] - other[0]).hypot(own[1] - other[1]))
                .fold(0.0, f32::max)
        };
        boxes.iter().map(overlap).sum::<f32>() / boxes.len() as f32
    };
    Scene {
        bodies: [drum].into_iter().chain(boxes).collect(),
        hinges: Vec::new(),
        settling_ticks: 400,
        error,
        error_is: "that a box is too near its neighbor",
    }
}

/// A net of 2,500 beads and 4,900 hinges, which hangs from every fifth bead of its top row.
pub fn net() -> Scene {
    const SIDE: usize = 50;
    let (mut bodies, mut hinges) = (Vec::new(), Vec::new());
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        let ([x, y], place) = ([column as f32, row as f32], bodies.len());
        let kind = if row == 0 && column % 5 == 2 { Kind::Static } else { Kind::Dynamic };
        bodies.push(Body { kind, position: [x, y], shapes: vec![Shape::Bead { radius: 0.4 }] });
        if row > 0 {
            hinges.push(([place - SIDE, place], [x, y - 0.5]));
        }
        if column > 0 {
            hinges.push(([place - 1, place], [x - 0.5, y]));
        }
    }
    let error = |scene: &Scene, poses: &[[f32; 3]]| {
        let gap = |&(ends, pivot): &([usize; 2], [f32; 2])| {
            let [first, second] = ends.map(|end| {
                let [x, y] = [0, 1].map(|axis| pivot[axis] - scene.bodies[end].position[axis]);
                let (sin, cos) = poses[end][2].sin_cos();
                [poses[end][0] + x * cos - y * sin, poses[end][1] + x * sin + y * cos]
            });
            (first[0] - second[0]).hypot(first[1] - second[1])
        };
        scene.hinges.iter().map(gap).sum::<f32>() / scene.hinges.len() as f32
    };
    Scene { bodies, hinges, settling_ticks: 400, error, error_is: "that a hinge has opened" }
}
