name: etd
