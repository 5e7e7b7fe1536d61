//! What an entity can look like. The rules choose, and `draw` paints.

#[derive(Clone, Copy)]
pub enum Sprite {
    Tank,
    Enemy,
    Base,
    Shot,
    Spark,
    Blast,
    GreatBlast,
}
