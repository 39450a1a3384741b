\* warehouses *\
Minimize
OBJ: 1808 rent_site0 + 1680 rent_site1 + 1552 rent_site2
 + 445 supply_site0_shop0 + 220 supply_site0_shop1 + 157 supply_site0_shop2
 + 270 supply_site0_shop3 + 684 supply_site0_shop4 + 69 supply_site0_shop5
 + 525 supply_site1_shop0 + 127 supply_site1_shop1 + 447 supply_site1_shop2
 + 172 supply_site1_shop3 + 332 supply_site1_shop4 + 289 supply_site1_shop5
 + 404 supply_site2_shop0 + 71 supply_site2_shop1 + 350 supply_site2_shop2
 + 157 supply_site2_shop3 + 250 supply_site2_shop4 + 233 supply_site2_shop5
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
room_site0: - 227 rent_site0 + 48 supply_site0_shop0 + 19 supply_site0_shop1
 + 29 supply_site0_shop2 + 16 supply_site0_shop3 + 56 supply_site0_shop4
 + 14 supply_site0_shop5 <= 0
room_site1: - 195 rent_site1 + 48 supply_site1_shop0 + 19 supply_site1_shop1
 + 29 supply_site1_shop2 + 16 supply_site1_shop3 + 56 supply_site1_shop4
 + 14 supply_site1_shop5 <= 0
room_site2: - 163 rent_site2 + 48 supply_site2_shop0 + 19 supply_site2_shop1
 + 29 supply_site2_shop2 + 16 supply_site2_shop3 + 56 supply_site2_shop4
 + 14 supply_site2_shop5 <= 0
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
