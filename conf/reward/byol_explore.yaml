name: byol_explore
