name: noveld
