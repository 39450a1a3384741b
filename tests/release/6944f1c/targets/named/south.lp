\* warehouses *\
Minimize
OBJ: 1220 rent_site0 + 1680 rent_site1 + 1576 rent_site2
 + 467 supply_site0_shop0 + 181 supply_site0_shop1 + 249 supply_site0_shop2
 + 278 supply_site0_shop3 + 493 supply_site0_shop4 + 151 supply_site0_shop5
 + 336 supply_site1_shop0 + 227 supply_site1_shop1 + 46 supply_site1_shop2
 + 56 supply_site1_shop3 + 681 supply_site1_shop4 + 931 supply_site1_shop5
 + 247 supply_site2_shop0 + 162 supply_site2_shop1 + 112 supply_site2_shop2
 + 132 supply_site2_shop3 + 288 supply_site2_shop4 + 561 supply_site2_shop5
Subject To
rented_site0_shop0: - rent_site0 + supply_site0_shop0 <= 0
rented_site0_shop1: - rent_site0 + supply_site0_shop1 <= 0
rented_site0_shop2: - rent_site0 + supply_site0_shop2 <= 0
rented_site0_shop3: - rent_site0 + supply_site0_shop3 <= 0
rented_site0_shop4: - rent_site0 + supply_site0_shop4 <= 0
rented_site0_shop5: - rent_site0 + supply_site0_shop5 <= 0
rented_site1_shop0: - rent_site1 + supply_site1_shop0 <= 0
rented_site1_shop1: - rent_site1 + supply_site1_shop1 <= 0
rented_site1_shop2: - rent_site1 + supply_site1_shop2 <= 0
rented_site1_shop3: - rent_site1 + supply_site1_shop3 <= 0
rented_site1_shop4: - rent_site1 + supply_site1_shop4 <= 0
rented_site1_shop5: - rent_site1 + supply_site1_shop5 <= 0
rented_site2_shop0: - rent_site2 + supply_site2_shop0 <= 0
rented_site2_shop1: - rent_site2 + supply_site2_shop1 <= 0
rented_site2_shop2: - rent_site2 + supply_site2_shop2 <= 0
rented_site2_shop3: - rent_site2 + supply_site2_shop3 <= 0
rented_site2_shop4: - rent_site2 + supply_site2_shop4 <= 0
rented_site2_shop5: - rent_site2 + supply_site2_shop5 <= 0
room_site0: - 80 rent_site0 + 30 supply_site0_shop0 + 11 supply_site0_shop1
 + 11 supply_site0_shop2 + 11 supply_site0_shop3 + 51 supply_site0_shop4
 + 44 supply_site0_shop5 <= 0
room_site1: - 195 rent_site1 + 30 supply_site1_shop0 + 11 supply_site1_shop1
 + 11 supply_site1_shop2 + 11 supply_site1_shop3 + 51 supply_site1_shop4
 + 44 supply_site1_shop5 <= 0
room_site2: - 169 rent_site2 + 30 supply_site2_shop0 + 11 supply_site2_shop1
 + 11 supply_site2_shop2 + 11 supply_site2_shop3 + 51 supply_site2_shop4
 + 44 supply_site2_shop5 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5 = 1
Binaries
rent_site0
rent_site1
rent_site2
supply_site0_shop0
supply_site0_shop1
supply_site0_shop2
supply_site0_shop3
supply_site0_shop4
supply_site0_shop5
supply_site1_shop0
supply_site1_shop1
supply_site1_shop2
supply_site1_shop3
supply_site1_shop4
supply_site1_shop5
supply_site2_shop0
supply_site2_shop1
supply_site2_shop2
supply_site2_shop3
supply_site2_shop4
supply_site2_shop5
End
