$(document).ready(function () {
  var tiles = [0, 0, 0, 0, 0, 0, 0, 0, 0]; // 1 is the player, -1 the computer
  var rows = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];

  function total(row) {
    return tiles[row[0]] + tiles[row[1]] + tiles[row[2]];
  }

  function finishing(who) {
    for (var r = 0; r < rows.length; r++) {
      if (total(rows[r]) === 2 * who) return rows[r].filter(function (t) { return tiles[t] === 0; })[0];
    }
  }

  function anyOf(list) {
    var open = list.filter(function (t) { return tiles[t] === 0; });
    return open[Math.floor(Math.random() * open.length)];
  }

  function compMove() {
    var pick = finishing(-1) || finishing(1) || anyOf([4]) || anyOf([0, 1, 2, 3, 5, 6, 7, 8]);
    tiles[pick] = -1;
    $('#tile' + pick).text('O');
  }

  function ended() {
    return tiles.indexOf(0) < 0 || rows.some(function (row) { return Math.abs(total(row)) === 3; });
  }

  $('.tile').on('click', function () {
    var n = Number(this.id.slice(4));
    if (tiles[n] !== 0 || ended()) return;
    tiles[n] = 1;
    $(this).text('X');
    if (!ended()) compMove();
  });
});
