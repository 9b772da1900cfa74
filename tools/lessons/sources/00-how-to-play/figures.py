from dojin_learn import Game, Rules

lowest, highest, target = min(Rules().deck), max(Rules().deck), Rules().target
held = len(Game(seed=1).view().grid.face_down)
opened = Game("Sara", "Omid", seed=7).flip("A1", "C2").view().grids[0]
