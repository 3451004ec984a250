name: hindsight
