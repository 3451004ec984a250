name: ride
