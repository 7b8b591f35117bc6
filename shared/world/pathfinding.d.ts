// The library's types describe only its main file.
declare module "pathfinding/src/core/DiagonalMovement.js" {
  import PF from "pathfinding";
  export default PF.DiagonalMovement;
}

declare module "pathfinding/src/core/Grid.js" {
  import PF from "pathfinding";
  export default PF.Grid;
}

declare module "pathfinding/src/core/Util.js" {
  import PF from "pathfinding";
  export default PF.Util;
}

declare module "pathfinding/src/finders/AStarFinder.js" {
  import PF from "pathfinding";
  export default PF.AStarFinder;
}
