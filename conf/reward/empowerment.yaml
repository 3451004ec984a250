name: empowerment
